// Migration 20 converts what earlier releases stored.
#include <boost/test/unit_test.hpp>

#include "lib/app/account/appeals.h"
#include "lib/app/reading/moderation.h"
#include "lib/forum/filters/blocked_files.h"
#include "lib/forum/filters/filters.h"
#include "tests/migrations/released_site.h"
#include "tests/searching.h"

namespace {

// A site of 0.1.0, on which the first member has written b/1/1 and b/1/2.
struct OldData : ReleasedSite {
  OldData() {
    for (int count = 0; count < 2; ++count) old_post(author, 1);
    run("UPDATE boards SET last_thread = 1");
  }

  // Each of `rows` has an id, the post's number, `site_wide`, the days and the appeal.
  void old_bans(const std::string& rows) {
    run(R"(INSERT INTO sanctions (id, kind, account_id, site_wide, board_id, thread_id, post_id,
                                  post_source, reason, ends_at, appeal)
           SELECT id, 'ban', )" +
        author.str() + R"(, site_wide, 1, 1, post, 'text', 'why',
             now() + days * interval '1 day', appeal
           FROM (VALUES )" +
        rows + ") v (id, post, site_wide, days, appeal)");
  }

  std::string posting(const std::vector<std::string>& files = {}) {
    return refusal_of([&] { post(author, "b", {}, files); });
  }

  AccountId author = members[0];
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(one_form_of_data, OldData)

BOOST_AUTO_TEST_CASE(released_posts_are_all_indexed_again_and_no_page_changes) {
  // These are more than one batch of the migration. The oldest post has a title and a poll.
  run(R"(INSERT INTO posts (board_id, thread_id, id, source, html)
         SELECT 1, 1, generate_series(3, 2010), '', '';
         UPDATE threads SET title = 'Canteen', last_post = 2010, post_count = 2010;
         UPDATE posts SET source = CASE WHEN id % 50 IN (1, 10, 11) THEN 'managers on WFH/RTO' ELSE 'tea/cake' END;
         INSERT INTO polls (board_id, thread_id, options, votes) VALUES (1, 1, '{sushi,b}', '{0,0}');
         UPDATE boards SET post_limit = 3000;
         DELETE FROM changes)");
  upgrade(keys);
  BOOST_TEST(value("SELECT count(*) FROM changes") == "0");
  BOOST_TEST(value("SELECT count(*) FROM posts WHERE words @@ 'cake'::tsquery") == "1888");
  post(join(), "b/1", {.text = "a manager on RTO"});
  const std::string all = found_in(*this, {"manager"});
  BOOST_TEST(std::ranges::count(all, ' ') == 123);
  BOOST_TEST(found_in(*this, {"RTO"}) == all);
  BOOST_TEST(found_in(*this, {"sushi"}) == "1/1 ");
  BOOST_TEST(found_in(*this, {.typed = "canteen", .is_titles_only = true}) == "1/1 ");
}

BOOST_AUTO_TEST_CASE(filter_without_signs_becomes_a_plain_word_filter) {
  run(R"(INSERT INTO filters (kind, pattern, action)
         VALUES ('word', 'c', 'hold'), ('word', 'don t', 'hold'), ('word', '1 000', 'hold'),
                ('link', 'www.evil.example', 'hold'))");
  upgrade(keys);
  const auto verdict = [&](const char* source) {
    return query(context, filters::check, BoardId(1), source);
  };
  for (const char* source : {"plan C", "don t", "1 000", "www.evil.example"})
    BOOST_TEST((verdict(source) == filters::Verdict::kHold), source);
  for (const char* source : {"cat", "C++", "don't", "$1,000"}) BOOST_TEST(!verdict(source), source);
}

BOOST_AUTO_TEST_CASE(covered_bans_of_a_post_become_one_and_its_granted_appeal_frees_the_author) {
  old_bans("(1, 2, false, 5, 'sorry'), (2, 2, false, 9, NULL), (3, 2, false, 9, NULL)");
  upgrade(keys);
  BOOST_TEST(value("SELECT string_agg(id || ' ' || appeal, ',') FROM sanctions") == "3 sorry");
  BOOST_TEST(posting() == "banned_here");
  perform(kOperator, acts::kLiftBan, {{"id", "3"}, {"answer", "Fair enough"}});
  BOOST_TEST((query(context, reading::read_bans, kOperator, PageRequest{}).rows.empty() &&
              posting() == "accepted"));
  const auto own = sanctions_of(author);
  BOOST_TEST((own.size() == 1 && own.at(0).appeal_granted && own.at(0).answer == "Fair enough"));
  BOOST_TEST(!status_of(author).has_any_ban);
}

BOOST_AUTO_TEST_CASE(bans_that_no_other_of_their_post_covers_stay_without_their_copies) {
  old_bans("(1, 2, false, 9, NULL), (2, 2, true, 1, NULL), (3, 1, false, 5, NULL)");
  upgrade(keys);
  const auto bans = sanctions_of(author);
  BOOST_TEST(bans.size() == 3);
  for (const sanctions::Sanction& ban : bans) BOOST_TEST(ban.source == "text");
  BOOST_TEST(value("SELECT count(*) FROM sanctions s WHERE s::text LIKE '%text%'") == "0");
}

BOOST_AUTO_TEST_CASE(ban_for_a_text_that_is_gone_does_not_show_its_post_s_other_text) {
  old_bans("(1, 2, false, 9, NULL)");
  run("UPDATE sanctions SET post_source = 'a rejected edit'");
  upgrade(keys);
  BOOST_TEST(sanctions_of(author).at(0).source == "");
}

BOOST_AUTO_TEST_CASE(block_without_a_name_holds_until_it_is_lifted_from_the_list) {
  std::ifstream bytes(SOURCE_DIR "/tests/convert/cases/grey.png", std::ios::binary);
  const media::Upload upload(config, "grey.png", bytes);
  const std::string hash = filters::file_hashes(context, {upload.input_hash()}).at(0);
  run("INSERT INTO blocked_files (hash) VALUES ('" + hash + "'), ('another')");
  upgrade(keys);
  BOOST_TEST(query(context, reading::read_blocks, kOperator).size() == 2);
  BOOST_TEST(posting({"grey.png"}) == "file_blocked");
  perform(kOperator, acts::kLiftBlock,
          {{"file", value("SELECT file FROM blocked_files WHERE hash <> 'another'")}});
  BOOST_TEST(posting({"grey.png"}) == "accepted");
  BOOST_TEST(value("SELECT hash FROM blocked_files") == "another");
}

BOOST_AUTO_TEST_SUITE_END()
