#include <boost/test/unit_test.hpp>
#include <random>

#include "lib/forum/polls/amount.h"
#include "lib/forum/polls/plot.h"
#include "tests/refusal_of.h"

using namespace breakroom::polls;

namespace {

std::vector<int> counts_of(const std::vector<int>& amounts) {
  std::vector<int> counts(bucket_count());
  for (const int amount : amounts) ++counts.at(bucket_of(amount));
  return counts;
}

Plot plot_of(const std::vector<int>& amounts, const Plot& before = {}) {
  return draw_plot(counts_of(amounts), before, false);
}

}  // namespace

BOOST_AUTO_TEST_CASE(amount_is_read_as_people_type_it) {
  for (const char* typed :
       {"185000",  " 185,000 ",     "185.000",  "185 000",        "185\u00a0000",  "185\u202f000",
        "185'000", "185’000",       "1,85,000", "$185000",        "$ 185k",        "185K",
        "185 k€",  "US$185,000.00", "USD 185k", "185.000,40 EUR", "185 тыс. руб.", "185К",
        "0.185m",  "１８５０００",  "184999.5"})
    BOOST_TEST(checked_amount(typed) == 185'000, typed);
  BOOST_TEST(checked_amount("1,5 млн ₽") == 1'500'000);
  BOOST_TEST(checked_amount("92.5k") == 92'500);
  BOOST_TEST(checked_amount("1 250k") == 1'250'000);
  BOOST_TEST(checked_amount("42.25") == 42);
  BOOST_TEST(checked_amount("0") == 0);
  BOOST_TEST(checked_amount("1,000,000,000") == kLargestAmount);
}

BOOST_AUTO_TEST_CASE(what_is_no_amount_or_has_two_readings_is_refused) {
  for (const char* typed : {"k", "-5", "150-180k", "1,250k", "1.250m", "18 50", "1,2,3", "185,,000",
                            "1,000,00", "1e5", "185kk", ".5", "1000000001", "185k + 20k", "NaN"})
    BOOST_TEST(refusal_of([&] { checked_amount(typed); }) == "bad_amount", typed);
  BOOST_TEST(refusal_of([] { checked_amount(" "); }) == "field_missing");
  BOOST_TEST(refusal_of([] { checked_amount(std::string(41, '1')); }) == "field_too_long");
}

BOOST_AUTO_TEST_CASE(any_amount_survives_any_separator_and_lands_within_five_percent) {
  std::mt19937 random(17);  // NOLINT(*-msc32-c,*-msc51-cpp)
  for (int round = 0; round < 2000; ++round) {
    const int amount = static_cast<int>(random() % kLargestAmount) >> random() % 28;
    std::string typed = std::to_string(amount);
    const char separator = " ,.'"[random() % 4];
    for (auto at = std::ssize(typed) - 3; at > 0; at -= 3) typed.insert(at, 1, separator);
    BOOST_REQUIRE(checked_amount(typed) == amount);
    BOOST_REQUIRE(std::abs(amount_of(bucket_of(amount)) - amount) <= amount / 20);
  }
  BOOST_TEST(bucket_count() == 291, "stored counts depend on it");
  BOOST_TEST(bucket_of(180'000) == 158);
}

BOOST_AUTO_TEST_CASE(lowest_and_highest_answers_change_nothing_in_the_plot) {
  std::vector amounts{100'000, 110'000, 120'000, 130'000, 140'000,
                      160'000, 170'000, 180'000, 190'000, 200'000};
  const Plot plot = plot_of(amounts);
  BOOST_TEST(amount_of(plot.quartiles.at(0)) == 120'000);
  BOOST_TEST(amount_of(plot.median()) == 150'000);
  BOOST_TEST(amount_of(plot.quartiles.at(2)) == 180'000);
  BOOST_TEST(plot.bars == std::vector({5, 5}));
  amounts.front() = 1;
  amounts.back() = 9'000'000;
  BOOST_TEST(to_text(plot_of(amounts)) == to_text(plot));
  BOOST_TEST(to_text(plot_from(to_text(plot))) == to_text(plot));
}

BOOST_AUTO_TEST_CASE(all_plots_of_a_poll_together_show_no_range_of_under_five_answers) {
  std::mt19937 random(17);  // NOLINT(*-msc32-c,*-msc51-cpp)
  for (int poll = 1; poll <= 40; ++poll) {
    std::lognormal_distribution<double> pay(12, 0.02 * poll);
    std::vector<int> amounts;
    std::set<int> cuts{bucket_count()};
    Plot plot;
    while (amounts.size() < 300) {
      for (int answer = 0; answer < 10; ++answer) amounts.push_back(static_cast<int>(pay(random)));
      plot = plot_of(amounts, plot);
      cuts.insert(plot.cuts.begin(), plot.cuts.end());
      const std::vector<int> counts = counts_of(amounts);
      std::vector<int> expected;
      int bucket = 0;
      for (const int cut : cuts) {
        int count = 0;
        while (bucket < cut) count += counts[bucket++];
        BOOST_REQUIRE(count >= kCrowd);
        expected.push_back((count + 4) / 5 * 5);
      }
      BOOST_REQUIRE(plot.bars == expected);
    }
    std::ranges::sort(amounts);
    for (std::size_t number = 0; number < 3; ++number) {
      const int exact = amounts[75 * (number + 1)];
      BOOST_TEST(std::abs(amount_of(plot.quartiles.at(number)) - exact) < exact / 10);
    }
  }
}
