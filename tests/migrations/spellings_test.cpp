// Migration 27 indexes again the posts whose words are now spelt otherwise.
#include <boost/test/unit_test.hpp>

#include "tests/migrations/released_site.h"
#include "tests/searching.h"

BOOST_FIXTURE_TEST_CASE(stored_posts_are_found_in_their_other_spellings, LinkedSite) {
  for (const int thread : {1, 2, 3}) old_post(members[0], thread);
  run(R"(UPDATE posts SET source = 'Die Kündigung', words = 'die kundigung' WHERE thread_id = 1;
         UPDATE posts SET source = U&'\06A9\0627\0631\06CC', words = U&'\06A9\0627\0631\06CC'::tsvector
         WHERE thread_id = 2;
         UPDATE threads SET title = 'Überstunden' WHERE id = 3)");
  upgrade(keys);
  BOOST_TEST(found_in(*this, {"Kuendigung"}) == "1/1 ");
  BOOST_TEST(found_in(*this, {"Kündigung"}) == "1/1 ");
  BOOST_TEST(found_in(*this, {"\u06A9\u0627\u0631\u06CC"}) == "2/1 ");
  BOOST_TEST(found_in(*this, {"\u0643\u0627\u0631\u064A"}) == "2/1 ");
  BOOST_TEST(found_in(*this, {.typed = "Ueberstunden", .is_titles_only = true}) == "3/1 ");
}
