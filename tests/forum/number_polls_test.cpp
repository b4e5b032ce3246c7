#include <boost/test/unit_test.hpp>
#include <cmath>
#include <random>

#include "lib/forum/polls/plot.h"

using namespace breakroom::polls;

namespace {

Plot plot_of(const std::vector<double>& amounts, const Plot& before = {}) {
  Counts counts;
  for (const double amount : amounts) ++counts[rounded(amount)];
  return redraw(before, counts);
}

double exact_quantile(std::vector<double> amounts, double share) {
  std::ranges::sort(amounts);
  const double place = share * static_cast<double>(amounts.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(amounts[below], amounts[below + 1], place - std::floor(place));
}

}  // namespace

BOOST_AUTO_TEST_CASE(rounding_moves_an_amount_by_at_most_five_percent_and_only_once) {
  std::mt19937 random(17);  // NOLINT(*-msc32-c,*-msc51-cpp)
  std::uniform_real_distribution<double> exponent(-4, 12);
  for (int round = 0; round < 5000; ++round) {
    const double amount = std::pow(10, exponent(random));
    BOOST_REQUIRE(std::abs(rounded(amount) - amount) <= amount / 20);
    BOOST_REQUIRE(rounded(rounded(amount)) == rounded(amount));
  }
  BOOST_TEST(rounded(67'000) == 65'000);
  BOOST_TEST(rounded(185'000) == 190'000);
}

BOOST_AUTO_TEST_CASE(zeros_and_fractions_give_their_true_median) {
  BOOST_TEST(plot_of({0, 0, 0, 0, 10e3, 12e3, 15e3, 20e3, 25e3, 30e3}).median == 11'000);
  BOOST_TEST(to_text(plot_of(std::vector(10, 2.5))) == "10 2.5 2.5 2.5");
  BOOST_TEST(to_text(plot_of(std::vector(5, 0.0))) == "5 0");
}

BOOST_AUTO_TEST_CASE(lowest_and_highest_answers_change_nothing_in_the_plot) {
  for (std::vector amounts :
       {std::vector{100e3, 110e3, 120e3, 130e3, 140e3},
        std::vector{100e3, 110e3, 120e3, 130e3, 140e3, 160e3, 170e3, 180e3, 190e3, 200e3}}) {
    const std::string plot = to_text(plot_of(amounts));
    BOOST_TEST(plot == (amounts.size() == 5 ? "5 120000" : "10 150000 122500 177500"));
    amounts.front() = 1;
    amounts.back() = 9e6;
    BOOST_TEST(to_text(plot_of(amounts)) == plot);
  }
}

BOOST_AUTO_TEST_CASE(each_figure_is_within_five_percent_of_the_exact_one_and_moves_in_fives) {
  std::mt19937 random(17);  // NOLINT(*-msc32-c,*-msc51-cpp)
  for (int poll = 0; poll < 120; ++poll) {
    std::lognormal_distribution<double> skewed(poll % 20, 0.02 * (poll + 1));
    const std::vector ties{skewed(random), skewed(random), skewed(random)};
    const auto next_answer = [&] {
      if (poll % 3 == 1) return ties[random() % ties.size()] + 0.01;
      return poll % 3 == 2 && random() % 10 < 4 ? 0 : skewed(random) + 0.01;
    };
    std::vector<double> amounts;
    Plot plot;
    while (amounts.size() < 60) {
      amounts.push_back(next_answer());
      const std::string before = to_text(plot);
      plot = plot_from(to_text(plot_of(amounts, plot)));
      if (amounts.size() % 5 != 0) {
        BOOST_REQUIRE(to_text(plot) == before);
        continue;
      }
      const auto is_true = [&](double figure, double share) {
        return std::abs(figure - exact_quantile(amounts, share)) <=
               exact_quantile(amounts, share) / 20;
      };
      BOOST_REQUIRE(plot.answers == std::ssize(amounts));
      BOOST_REQUIRE(is_true(plot.median, 0.5));
      BOOST_REQUIRE(plot.middle_half.has_value() == (amounts.size() >= 10));
      if (plot.middle_half)
        BOOST_REQUIRE(is_true(plot.middle_half->low, 0.25) &&
                      is_true(plot.middle_half->high, 0.75));
    }
  }
}

BOOST_AUTO_TEST_CASE(count_of_all_answers_never_shows_that_one_group_has_any) {
  std::mt19937 random(17);  // NOLINT(*-msc32-c,*-msc51-cpp)
  for (std::size_t groups = 1; groups <= 10; ++groups) {
    std::vector<Counts> counts(groups);
    std::vector<Plot> plots(groups);
    int before = 0;
    for (int answers = 1; answers <= 200; ++answers) {
      const std::size_t group = random() % groups;
      ++counts[group][1];
      plots[group] = redraw(plots[group], counts[group]);
      const int shown = shown_answers(plots, answers);
      int waiting = shown;
      for (const Plot& plot : plots) waiting -= plot.answers;
      BOOST_REQUIRE(shown % 5 == 0 && shown >= before && shown <= answers && shown >= answers - 12);
      BOOST_REQUIRE(waiting <= 4 * std::max(0, static_cast<int>(groups) - 2));
      before = shown;
    }
  }
}
