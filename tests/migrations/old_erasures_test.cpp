// What was erased before migration 22 gets its records.
#include "migrations/old_erasures.h"

#include <boost/test/unit_test.hpp>

#include "tests/migrations/released_site.h"

namespace {

// Each is a kind, and an account's id or a post as THREAD/NUMBER of the board /b/.
const std::string kRecords = R"(
  SELECT coalesce(string_agg(kind || ' ' || CASE kind WHEN 'account' THEN subject ELSE
    (split_part(subject, '/', 1)::bigint & 65535) || '/' || split_part(subject, '/', 2) END,
    ', ' ORDER BY kind, subject), '') FROM erasures)";

// Thread 1 has lost its post 2, and thread 2 is gone. Only the opening post has its author.
struct SiteWithGaps : Community {
  SiteWithGaps() {
    const AccountId author = join();
    for (const char* place : {"b", "b/1", "b/1", "b"}) post(author, place);
    Tx(connection, Tx::Mode::kAutocommit)
        .script("DELETE FROM posts WHERE number = 2; DELETE FROM threads WHERE number = 2");
  }

  std::string converted(const std::vector<std::string>& notes) {
    const PostId linked = id_of("b/1/1");
    write([&](WriteTx& tx) { migrations::convert_erasures(tx, notes, {linked}); });
    return value(kRecords);
  }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(old_erasures)

BOOST_FIXTURE_TEST_CASE(note_of_a_post_names_that_post_alone, SiteWithGaps) {
  BOOST_TEST(converted({"post 1 1 2", "link 1 1 3", "link 1 1 3"}) ==
             "unlinked 1/3, withdrawn 1/2");
}

BOOST_FIXTURE_TEST_CASE(note_of_an_account_makes_all_that_is_missing_erased, SiteWithGaps) {
  BOOST_TEST(converted({"account_and_posts 42", "all_links 43"}) ==
             "account 42, purged 2/1, unlinked 1/3, withdrawn 1/2");
}

BOOST_FIXTURE_TEST_CASE(bars_and_logged_purges_of_a_released_site_are_recorded, ReleasedSite) {
  for (int count = 0; count < 4; ++count) old_post(members[0], 1);
  run(R"(UPDATE posts SET source = 'ask █████' WHERE id = 2;
         DELETE FROM authorships WHERE post_id = 3;
         DELETE FROM posts WHERE id = 3;
         INSERT INTO moderation_log (actor, act, board_id, thread_id, post_id, detail)
         VALUES ('someone', 'purge', 1, 1, 3, ''), ('someone', 'delete', 1, 1, 4, ''))");
  upgrade(keys);
  BOOST_TEST(ask(kRecords) == "purged 1/3, rewritten 1/2");
}

BOOST_AUTO_TEST_SUITE_END()
