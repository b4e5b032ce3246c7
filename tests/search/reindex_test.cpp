#include <boost/test/unit_test.hpp>

#include "lib/app/jobs/word_index.h"
#include "tests/links/released_site.h"
#include "tests/search/searching.h"

namespace {

using search::Backlog;

// Upgraded from 0.1.0, with more posts than one step indexes. The oldest has a title and a poll.
struct Upgraded : ReleasedSite {
  static constexpr int kPosts = 330;

  Upgraded() {
    for (int number = 0; number < kPosts; ++number) old_post(members[0], 1);
    run(R"(UPDATE threads SET title = 'Canteen';
           UPDATE posts SET source = 'managers on WFH/RTO';
           INSERT INTO polls (board_id, thread_id, options, votes) VALUES (1, 1, '{sushi,b}', '{0,0}'))");
    upgrade(keys);
  }

  std::ptrdiff_t count(const std::string& query) {
    return std::ranges::count(found_in(*this, {query}), ' ');
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(reindexing, Upgraded)

BOOST_AUTO_TEST_CASE(released_posts_are_found_before_while_and_after_they_are_indexed_again) {
  post(join(), "b/1", {.text = "a manager on RTO"});
  const std::string all = found_in(*this, {"manager"});
  BOOST_TEST(count("manager") == kPosts + 1);
  BOOST_TEST(count("RTO") == 1);
  BOOST_TEST(search_in(*this, {"manager"}).is_reindexing);
  const std::string changes = value("SELECT count(*) FROM changes");

  while (search::reindex_some(connection) == Backlog::kRemains)
    BOOST_TEST(found_in(*this, {"manager"}) == all);
  BOOST_TEST(found_in(*this, {"RTO"}) == all);
  BOOST_TEST(found_in(*this, {"sushi"}) == "1/1 ");
  BOOST_TEST(found_in(*this, {.typed = "canteen", .is_titles_only = true}) == "1/1 ");
  BOOST_TEST(!search_in(*this, {"manager"}).is_reindexing);
  BOOST_TEST(value("SELECT count(*) FROM changes") == changes);
}

BOOST_AUTO_TEST_CASE(post_that_is_being_changed_is_neither_waited_for_nor_skipped) {
  {
    Tx staff(old);
    staff.exec("UPDATE posts SET source = 'walrus' WHERE id = $1", {kPosts});
    BOOST_TEST((search::reindex_some(connection) == Backlog::kBusy));
    staff.commit();
  }
  BOOST_TEST((search::reindex_some(connection) == Backlog::kRemains));
  BOOST_TEST(count("walrus") == 1);
}

BOOST_AUTO_TEST_SUITE_END()
