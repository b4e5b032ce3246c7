#include "lib/blackout/blackout.h"

#include <boost/test/unit_test.hpp>

#include "tests/random_text.h"

using breakroom::black_out;

BOOST_AUTO_TEST_CASE(bar_hides_the_name_and_its_length) {
  BOOST_TEST(black_out("Jo, JO  BLOGGS and *jo* bloggs", "Jo Bloggs") == "Jo, █████ and *█████");
  BOOST_TEST(black_out("Ed", "ed") == black_out("Maximiliana", "maximiliana"));
}

BOOST_AUTO_TEST_CASE(any_name_is_taken_as_text_and_not_as_a_pattern) {
  std::minstd_rand random(1);
  for (int round = 0; round < 3000; ++round) {
    const std::string name =
        "n" + random_text(
                  random,
                  {"\\", "E", "d", "1", "_", ".", "(", "[", "$", "+", "{", "?", "^", "я", "#"}, 5);
    BOOST_TEST(black_out("x " + name + " y", name) == "x █████ y", name);
  }
}
