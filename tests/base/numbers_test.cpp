#include "lib/base/numbers.h"

#include <boost/test/unit_test.hpp>
#include <random>

using breakroom::Numbers;

BOOST_AUTO_TEST_SUITE(sets_of_numbers)

BOOST_AUTO_TEST_CASE(each_spelling_is_read_back) {
  using namespace breakroom;
  std::minstd_rand random(29);
  for (int round = 0; round < 500; ++round) {
    Numbers numbers;
    for (auto count = random() % 30; count > 0; --count)
      numbers.add(static_cast<std::int64_t>(1 + random() % 50));
    BOOST_TEST((from_runs(to_runs(numbers)) == numbers), to_runs(numbers));
    BOOST_TEST((from_steps(to_steps(numbers)) == numbers));
    BOOST_TEST((from_multirange(to_multirange(numbers)) == numbers));
    Numbers limited = numbers;
    limit_runs(limited, 3);
    BOOST_TEST(limited.iterative_size() == std::min<std::size_t>(3, numbers.iterative_size()));
    BOOST_TEST((numbers - limited).empty());
  }
}

BOOST_AUTO_TEST_CASE(reading_stops_at_what_is_no_run) {
  for (const auto& [typed, read] : {std::pair("1-3.7", "1-3.7"),
                                    {"0", ""},
                                    {"5-2.9", ""},
                                    {"2.x.4", "2"},
                                    {"-1", ""},
                                    {"1-99999999999", ""},
                                    {"3--4", ""}})
    BOOST_TEST(breakroom::to_runs(breakroom::from_runs(typed)) == read);
}

BOOST_AUTO_TEST_CASE(the_narrowest_gaps_close_first) {
  Numbers numbers = breakroom::from_runs("1.10.12.20");
  breakroom::limit_runs(numbers, 3);
  BOOST_TEST(breakroom::to_runs(numbers) == "1.10-12.20");
}

BOOST_AUTO_TEST_SUITE_END()
