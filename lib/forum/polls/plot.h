// What a poll that asks for a number shows of its answers. docs/polls.md says why it is so little.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace breakroom::polls {

// The nearest round number, which is at most 5% away. Only that is stored.
double rounded(double amount);

// How many answers each rounded amount has.
using Counts = std::map<double, int>;

// A plot needs so many answers, and so many new ones before it is drawn again.
inline constexpr int kCrowd = 5;

struct Plot {
  struct Range {
    double low;
    double high;
  };

  int answers = 0;  // How many its figures rest on, or 0 while there are too few.
  double median = 0;
  std::optional<Range> middle_half;  // From twice kCrowd.
};

// Gives the plot of all the answers, or `before` until there are kCrowd more than that rests on.
Plot redraw(const Plot& before, const Counts& counts);

// The poll's count of answers as readers see it: never above the true one, and moving in fives.
// `plots` has one for each group.
int shown_answers(const std::vector<Plot>& plots, int answers);

// Writes a plot as the column `plots` holds it. An empty text is a plot with no answers.
std::string to_text(const Plot& plot);
Plot plot_from(const std::string& text);

}  // namespace breakroom::polls
