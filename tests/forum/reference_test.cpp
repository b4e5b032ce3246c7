#include "lib/forum/posts/reference.h"

#include <boost/test/unit_test.hpp>

#include "tests/random_text.h"
#include "tests/refusal_of.h"

using namespace breakroom;

BOOST_AUTO_TEST_CASE(post_is_named_in_any_of_its_spellings) {
  for (const char* typed : {"b/7/2", " /B/7/2/\r\n", ">>/b/7#2", "/b/7#p2",
                            "https://board.example:8443/b/7?new=2#p2"}) {
    BOOST_TEST(PostRef::parse(typed).str() == "b/7/2");
  }
  BOOST_TEST(PostRef::parse("b/7").str() == "b/7/1");
  for (const char* typed : {"", "b", "b/0/1", "b/7/2147483648", "b/7/2/3", "b/-7/2", "б/7/2",
                            "https://board.example"}) {
    BOOST_TEST(refusal_of([&] { PostRef::parse(typed); }) == "bad_post_name", typed);
  }
}

BOOST_AUTO_TEST_CASE(any_accepted_name_of_a_post_parses_to_itself) {
  std::minstd_rand random(1);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string typed =
        random_text(random, {"b", "/", "/", "7", "20", "#", "p", "?", "://", ">", " ", "я"}, 7);
    accepted += refusal_of([&] {
                  const std::string name = PostRef::parse(typed).str();
                  BOOST_TEST(PostRef::parse(name).str() == name);
                }) == "accepted";
  }
  BOOST_TEST(accepted > 100);
}
