#include "lib/app/posting/editing.h"

#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "lib/app/posting/looking.h"
#include "lib/app/posting/pending.h"
#include "lib/app/posting/reporting.h"
#include "lib/forum/media/stash.h"
#include "tests/community.h"

namespace {

struct Editing : Community {
  Editing() {
    add_filter("suspect", "hold");
    add_filter("spam", "refuse");
  }

  // "accepted", "held" or a refusal's code.
  std::string edit(const actions::OwnPostName& name, const std::string& text) {
    bool is_held = false;
    const std::string outcome = refusal_of([&] {
      is_held = actions::edit_post(context, member(author), {.post = name, .text = text}).is_held;
    });
    return is_held ? "held" : outcome;
  }
  std::string edit(const std::string& ref, const std::string& text) {
    return edit(PostRef::parse(ref), text);
  }

  PendingId waiting() { return PendingId(std::stoll(value("SELECT id FROM pending_posts"))); }
  std::string html(const std::string& ref) { return read(ref).value().html; }

  AccountId author = join("anna.berg@acme.example");
  AccountId other = join();
  std::string thread = post(other, "b");
  std::string own = post(author, "b/1", {.text = ">>1 regretted"});
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(editing, Editing)

BOOST_AUTO_TEST_CASE(edit_is_marked_and_leaves_no_old_text) {
  BOOST_TEST(edit(own, ">>1 regretted") == "accepted");
  BOOST_TEST(!read(own).value().edited, "nothing has changed");
  const std::string later = post(other, "b/1");
  BOOST_TEST(edit(own, ">>3 **mended**") == "accepted");
  BOOST_TEST(read(own).value().edited);
  BOOST_TEST(html(own).ends_with("<strong>mended</strong>"));
  BOOST_TEST(read(thread).value().reply_count == 0);
  BOOST_TEST(read(later).value().reply_count == 1);
  BOOST_TEST(value("SELECT count(*) FROM posts p WHERE p::text LIKE '%regret%'") == "0");
  BOOST_TEST(value("SELECT count(*) FROM posts WHERE words::text LIKE '%mend%'") == "1");

  const std::string opening = post(author, "b", {.title = "Old", .text = "stays"});
  actions::edit_post(context, member(author), {.post = PostRef::parse(opening), .title = " New "});
  BOOST_TEST(read(opening).value().thread_title == "New");
  BOOST_TEST(html(opening) == "stays");
}

BOOST_AUTO_TEST_CASE(edit_is_checked_as_a_post_is_and_only_its_author_has_ten_minutes) {
  for (const char* ref : {"b/1/1", "b/1/9", "none/1/1"})
    BOOST_TEST(edit(ref, "mine now") == "not_your_post");
  BOOST_TEST(edit(own, " ") == "empty");
  BOOST_TEST(edit(own, "spam") == "filtered");
  BOOST_TEST(edit(own, std::string(10'001, 'x')) == "field_too_long");
  act(kOperator, acts::kLock, {thread});
  BOOST_TEST(edit(own, "locked") == "thread_locked");
  act(kOperator, acts::kUnlock, {thread});
  config.limits.enabled = true;
  BOOST_TEST(edit(own, "one") == "accepted");
  BOOST_TEST(edit(own, "two") == "post_too_soon");
  clock.advance(Minutes(9) + Seconds(30));
  BOOST_TEST(edit(own, "in time") == "accepted");
  clock.advance(Seconds(90));
  BOOST_TEST(edit(own, "late") == "edit_too_late");

  const std::string fresh = post(author, "b/1");
  act(kOperator, acts::kBan, {own});
  BOOST_TEST(edit(fresh, "banned") == "banned_here");
}

BOOST_AUTO_TEST_CASE(reported_or_moderated_post_cannot_be_edited) {
  actions::report_post(context, member(other), PostRef::parse(own), {reports::Reason::kSpam, ""});
  BOOST_TEST(edit(own, "innocent") == "edit_moderated");
  act(kOperator, acts::kKeep, {own});
  BOOST_TEST(edit(own, "guilty") == "edit_moderated");
}

BOOST_AUTO_TEST_CASE(held_edit_shows_only_once_staff_approve_the_text_that_they_read) {
  BOOST_TEST(edit(own, "suspect one") == "held");
  const PendingId first = waiting();
  BOOST_TEST(edit(first, "suspect swapped") == "edit_moderated");
  BOOST_TEST(edit(own, "suspect two") == "held");
  BOOST_TEST(html(own).ends_with("regretted"));
  BOOST_TEST(refusal_of([&] { approve_held(first); }) == "no_longer_pending");
  approve_held(waiting());
  BOOST_TEST(html(own) == "suspect two");
  BOOST_TEST(read(own).value().edited);
  BOOST_TEST(value("SELECT count(*) FROM posts") == "2");
  BOOST_TEST(pending_states().empty());
}

BOOST_AUTO_TEST_CASE(held_edit_does_not_replace_a_text_that_was_reported_meanwhile) {
  BOOST_TEST(edit(own, "suspect") == "held");
  actions::report_post(context, member(other), PostRef::parse(own), {reports::Reason::kSpam, ""});
  BOOST_TEST(refusal_of([&] { approve_held(waiting()); }) == "edit_moderated");
  BOOST_TEST(html(own).ends_with("regretted"));
}

BOOST_AUTO_TEST_CASE(post_and_its_held_edit_earn_one_ban) {
  BOOST_TEST(edit(own, "suspect") == "held");
  perform(kOperator, acts::kRejectAndBan,
          {{"act", "ban"}, {"id", waiting().str()}, {"reason", "a reason"}});
  BOOST_TEST(value("SELECT count(*) FROM sanctions") == "1");
  act(kOperator, acts::kBan, {own});
  BOOST_TEST(value("SELECT count(*) FROM sanctions") == "1");
}

BOOST_AUTO_TEST_CASE(ban_for_a_rejected_edit_never_shows_the_published_text) {
  BOOST_TEST(edit(own, "suspect") == "held");
  const PendingId id = waiting();
  perform(kOperator, acts::kRejectAndBan, {{"act", "ban"}, {"id", id.str()}, {"reason", "why"}});
  BOOST_TEST(sanctions_of(author).at(0).source == "suspect");
  actions::withdraw_pending_post(context, member(author), id, {});
  BOOST_TEST(sanctions_of(author).at(0).source == "");
}

BOOST_AUTO_TEST_CASE(held_edit_goes_with_its_post_or_its_link) {
  for (const auto erase : {actions::delete_own_post, actions::unlink_own_post}) {
    const std::string ref = post(author, "b/1");
    BOOST_TEST(edit(ref, "suspect") == "held");
    erase(context, member(author), PostRef::parse(ref));
    BOOST_TEST(pending_states().empty());
  }
}

BOOST_AUTO_TEST_CASE(delayed_post_is_edited_only_while_it_waits) {
  post(author, "b/1", {.delay = actions::Delay::kHour});
  const PendingId id = waiting();
  BOOST_TEST(edit(id, "suspect") == "held");
  BOOST_TEST(edit(id, "better") == "accepted");
  clock.advance(Hours(1));
  BOOST_TEST(actions::publish_due_posts(context) == 1);
  BOOST_TEST(html("b/1/3") == "better");
  BOOST_TEST(!read("b/1/3").value().edited, "the mark would tell that it was delayed");
  BOOST_TEST(edit(id, "late") == "no_longer_pending");
  BOOST_TEST(edit("b/1/3", "late") == "edit_after_wait");
}

BOOST_AUTO_TEST_CASE(own_name_is_refused_in_any_field_but_only_on_request) {
  for (actions::PostRequest request :
       std::vector<actions::PostRequest>{{.title = "Berg here"},
                                         {.text = "Ask **Anna**"},
                                         {.poll = "anna.berg@acme.example\nNo"}}) {
    BOOST_TEST(refusal_of([&] { post(author, "b", request); }) == "accepted");
    request.check.reads_text = true;
    request.last_seen = "another page";
    BOOST_TEST(refusal_of([&] { post(author, "b", request); }) == "own_name");
    BOOST_TEST(refusal_of([&] { post(other, "b", request); }) == "accepted");
  }
}

BOOST_AUTO_TEST_CASE(stashed_file_is_its_owners_alone_and_expires) {
  std::ifstream bytes(SOURCE_DIR "/tests/convert/cases/IMG_0006.JPG", std::ios::binary);
  media::Upload upload(config, "photo", bytes);
  const Secret handle =
      actions::stash_file(context, member(author), PostRef::parse(thread), upload);
  BOOST_TEST(!media::Stash(context, key_of(other), handle).picture(1));
  const media::Stash stash(context, key_of(author), handle);
  BOOST_TEST(stash.original("photo").value().input_hash() == upload.input_hash());

  const media::Store store(config.paths.media);
  media::expire_stashes(store);
  BOOST_TEST(stash.picture(1).value().type == "image/jpeg");
  for (const auto& file : std::filesystem::directory_iterator(store.stash())) {
    BOOST_TEST(files::read(file).find("SECRETMARK") == std::string::npos);
    last_write_time(file.path(), last_write_time(file.path()) - media::kStashTime - Seconds(1));
  }
  BOOST_TEST(!stash.picture(1));
  media::expire_stashes(store);
  BOOST_TEST(is_empty(store.stash()));
}

BOOST_AUTO_TEST_SUITE_END()
