// Migration 19 gives threads and posts their permanent ids.
#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "lib/app/posting/pending.h"
#include "lib/app/posting/reporting.h"
#include "lib/app/posting/voting.h"
#include "lib/app/reading/moderation.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/moderation/staff/log.h"
#include "tests/migrations/released_site.h"

namespace {

// A site of 0.2.0. Thread b/2 was moved to /old/, which was then renamed to /news/. Thread b/1
// quotes it, and b/3 is locked as its duplicate. Ann wrote its reply, and another that waits.
struct MovedSite : OldSite {
  MovedSite() : OldSite(18, 2) {
    run(R"(
      INSERT INTO boards (name, title, access, max_threads, bump_limit, post_limit, last_thread)
      VALUES ('news', 'news', 'public', 100, 300, 1000, 1), ('lounge', 'lounge', 'members', 100, 300, 1000, 1);
      CALL create_board_view(2);
      CALL create_board_view(3);
      INSERT INTO board_stamps (board_id, modified) VALUES (2, 1), (3, 1);
      UPDATE boards SET last_thread = 3 WHERE id = 1;
      INSERT INTO former_board_names VALUES ('old', 2);
      INSERT INTO moved_threads VALUES (1, 2, 2, 1);
      INSERT INTO threads (board_id, id, title, last_post, post_count, locked, original_board_id, original_thread_id)
      VALUES (2, 1, 'Moved', 2, 2, false, NULL, NULL), (1, 1, 'Quoting', 1, 1, false, NULL, NULL),
             (1, 3, 'Again', 1, 1, true, 2, 1), (3, 1, 'Private', 1, 1, false, NULL, NULL);
      INSERT INTO posts (board_id, thread_id, id, source, html, words, bump)
      SELECT board, thread, post, text, text, '', nextval('bumps')
      FROM (VALUES (2, 1, 1, 'opening'), (2, 1, 2, 'rude'), (1, 1, 1, 'quote'), (1, 3, 1, 'again'),
                   (3, 1, 1, 'inside')) v (board, thread, post, text);
      INSERT INTO backlinks (target_board_id, target_thread_id, target_post_id, board_id, thread_id, post_id)
      VALUES (2, 1, 2, 1, 1, 1), (2, 1, 1, 2, 1, 2);
      INSERT INTO files (name, board_id, thread_id, post_id, position, extension, thumb_extension, width,
                         height, thumb_width, thumb_height, bytes, duration_ms, spoiler, state)
      VALUES ('9phpchrz3zac63644753nmzeta', 2, 1, 2, 0, 'png', 'jpg', 1, 1, 1, 1, 1, 0, false, 'ready');
      INSERT INTO polls (board_id, thread_id, options, votes) VALUES (2, 1, '{Yes,No}', '{3,1}');
      INSERT INTO agreements VALUES (2, 1, 2, 1, 4);
      INSERT INTO reports (board_id, thread_id, post_id, counts_to_hide, reason, note)
      VALUES (2, 1, 2, false, 'spam', 'first');
      INSERT INTO sanctions (id, kind, site_wide, board_id, thread_id, post_id, post_source, reason, ends_at)
      VALUES (1, 'ban', false, 1, 2, 2, 'rude', 'why', 'infinity'),
             (2, 'warning', false, 2, 1, 2, 'rude', 'mind', now() + '1 day');
      INSERT INTO moderation_log (actor, act, board_id, thread_id, post_id, detail)
      VALUES ('someone', 'ban', 1, 2, 2, '');
      INSERT INTO pending_posts (id, board_id, thread_id, title, source, sage, badge, by_opener, by_staff,
                                 poll, due_at, held)
      VALUES (1, 1, 2, '', 'late >>1#1', false, '', false, false, '{}', now() - interval '1 hour', false))");
    WriteTx tx(old_context);
    for (const char* post : {"2 1 1", "1 1 1"})
      old_link(tx, "authorship", bob.value(), post, "at once");
    old_link(tx, "authorship", ann.value(), "2 1 2", "at once");
    for (const char* kind : {"pending", "sanction"}) old_link(tx, kind, ann.value(), "1");
    old_link(tx, "report", bob.value(), "1");
    tx.commit();
    upgrade(keys);
  }

  reading::ThreadHeader header(const std::string& name, int number) {
    return query(context, reading::find_thread, board(name), ThreadNumber(number), Include::kShown)
        .value();
  }

  AccountId ann = members[0];
  AccountId bob = members[1];
};

}  // namespace

BOOST_AUTO_TEST_CASE(ban_for_a_rejected_reply_shows_its_text_though_the_thread_has_moved) {
  OldSite site(18, 1);
  site.run(R"(
    INSERT INTO boards (name, title, access, max_threads, bump_limit, post_limit, last_thread)
    VALUES ('news', 'news', 'public', 100, 300, 1000, 1);
    CALL create_board_view(2);
    INSERT INTO moved_threads VALUES (1, 2, 2, 1);
    INSERT INTO pending_posts (id, board_id, thread_id, title, source, sage, badge, by_opener, by_staff,
                               poll, due_at, held, failed)
    VALUES (7, 2, 1, '', 'nasty', false, '', false, false, '{}', now(), true, true);
    INSERT INTO sanctions (id, kind, site_wide, board_id, thread_id, post_source, reason, ends_at)
    VALUES (1, 'ban', false, 1, 2, 'nasty', 'why', 'infinity'))");
  site.upgrade(site.keys);
  BOOST_TEST(query(site.context, sanctions::find_ban, SanctionId(1)).value().source == "nasty");
}

BOOST_FIXTURE_TEST_SUITE(permanent_ids, MovedSite)

BOOST_AUTO_TEST_CASE(threads_open_whole_at_each_address_that_they_have_had) {
  for (const char* ref : {"b/2/2", "old/1/2", "news/1/2"}) {
    const reading::Post reply = read(ref).value();
    BOOST_TEST(reply.ref().str() + " " + reply.html == "news/1/2 rude");
    BOOST_TEST(reply.files.at(0).file_name() == "9phpchrz3zac63644753nmzeta.png");
    BOOST_TEST(reply.replies.at(0).address.ref(reply.replies.at(0).post).str() == "b/1/1");
    BOOST_TEST(reply.agreed == 4);
  }
  const reading::Post opening = read("b/2").value();
  BOOST_TEST((opening.thread_title == "Moved" && opening.reply_count == 1));
  BOOST_TEST((opening.poll.at(0).text == "Yes" && opening.poll.at(0).votes == 3));
  BOOST_TEST(header("b", 3).original.value().path() == "/news/1");
  BOOST_TEST(header("b", 1).feed_id == "/b/1");
  BOOST_TEST(header("news", 1).feed_id == "/news/1");
  BOOST_TEST(header("lounge", 1).feed_id.starts_with("/_thread/"));
  BOOST_TEST(query(context, reading::read_board_page, board(), 1).threads.size() == 2);

  actions::vote(context, member(bob), PostRef::parse("old/1"), {"2"});
  BOOST_TEST(post(bob, "b/2") == "news/1/3");
  BOOST_TEST(post(bob, "b") == "b/4/1");
  perform(kOperator, acts::kMove, {{"post", "news/1"}, {"board", "b"}});
  for (const char* ref : {"b/2/2", "old/1/2", "news/1/2"})
    BOOST_TEST(read(ref).value().ref().str() == "b/5/2");
  BOOST_TEST(header("b", 5).feed_id == "/news/1");
}

BOOST_AUTO_TEST_CASE(reports_sanctions_and_the_log_still_name_their_post) {
  actions::report_post(context, member(bob), PostRef::parse("b/2/2"),
                       {reports::Reason::kSpam, "second"});
  const reading::Case reported =
      query(context, reading::read_queue, kOperator, reading::QueueList::kReported, PageRequest{})
          .reported.rows.at(0);
  BOOST_TEST(reported.post.ref().str() == "news/1/2");
  BOOST_TEST((reported.reports.size() == 1 && reported.reports.at(0).note == "first\n\nsecond"));
  BOOST_TEST(reported.sanctions.at(0).reason + " " + reported.sanctions.at(0).source ==
             "mind rude");
  const sanctions::Sanction ban = sanctions_of(ann).at(0);
  BOOST_TEST((ban.board == "b" && ban.post == reported.post.id && ban.source == "rude"));
  BOOST_TEST(refusal_of([&] { post(ann, "b"); }) == "banned_here");
  const staff::LogEntry entry = query(context, staff::read_board_log, BoardId(1), 1).rows.at(0);
  BOOST_TEST(
      (entry.act == "ban" && entry.thread == ThreadNumber(2) && entry.post == PostNumber(2)));
  BOOST_TEST(query(context, staff::has_acted_on, reported.post.id));
}

BOOST_AUTO_TEST_CASE(authors_are_still_found_and_a_waiting_reply_follows_its_thread) {
  BOOST_TEST(actions::publish_due_posts(context) == 1);
  BOOST_TEST(read("news/1/3").value().html.starts_with("late"));
  BOOST_TEST(read("b/1/1").value().reply_count == 1);
  for (const auto& [ref, author] :
       {std::pair{"news/1/1", bob}, {"b/1/1", bob}, {"b/2/2", ann}, {"news/1/3", ann}})
    BOOST_TEST(query(context, posts::is_written_by, id_of(ref), key_of(author)), ref);
  BOOST_TEST(query(context, posts::posts_of, key_of(ann), std::nullopt, 0).size() == 2);
  actions::delete_own_post(context, member(ann), PostRef::parse("old/1/2"));
  BOOST_TEST(!shows("news/1/2"));
}

BOOST_AUTO_TEST_SUITE_END()
