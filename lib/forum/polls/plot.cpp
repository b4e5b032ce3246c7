#include "lib/forum/polls/plot.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace breakroom::polls {
namespace {

constexpr double kSmallestAmount = 0.0001;

// Goes through text, so that the result is the very double that its digits spell.
double to_digits(double amount, int digits) {
  std::ostringstream text;
  text << std::setprecision(digits) << amount;
  return std::stod(text.str());
}

double answer_at(const Counts& counts, int rank) {
  auto next = counts.begin();
  while ((rank -= next->second) >= 0) ++next;
  return next->first;
}

// As a spreadsheet's QUARTILE gives it: between the two nearest answers, in proportion.
double quartile(const Counts& counts, int answers, int number) {
  const int quarters = (answers - 1) * number;
  const double below = answer_at(counts, quarters / 4);
  const double above = answer_at(counts, quarters / 4 + 1);
  return to_digits(below + (above - below) * (quarters % 4) / 4, 4);
}

}  // namespace

// Two digits would tell 67,000 from 68,000, and so to an employer whose answer a median is.
double rounded(double amount) {
  if (amount < kSmallestAmount) return 0;
  if (amount < 10) return to_digits(amount, 2);
  double step = 1;
  while (amount >= 100 * step) step *= 10;
  step *= amount < 20 * step ? 1 : amount < 50 * step ? 2 : 5;
  return std::round(amount / step) * step;
}

Plot redraw(const Plot& before, const Counts& counts) {
  int answers = 0;
  for (const auto& [amount, count] : counts) answers += count;
  if (answers < before.answers + kCrowd) return before;
  Plot plot{answers, quartile(counts, answers, 2)};
  if (answers >= 2 * kCrowd)
    plot.middle_half = {quartile(counts, answers, 1), quartile(counts, answers, 3)};
  return plot;
}

// A group that has just been drawn has no answer waiting. If more waited than all the others but
// one can hold, then each of them would have one, even a group of one person.
int shown_answers(const std::vector<Plot>& plots, int answers) {
  int drawn = 0;
  for (const Plot& plot : plots) drawn += plot.answers;
  const int most_waiting = std::max(0, static_cast<int>(plots.size()) - 2) * (kCrowd - 1);
  return drawn + std::min(answers - drawn, most_waiting) / kCrowd * kCrowd;
}

std::string to_text(const Plot& plot) {
  if (plot.answers == 0) return "";
  std::ostringstream text;
  text << plot.answers << ' ' << plot.median;
  if (plot.middle_half) text << ' ' << plot.middle_half->low << ' ' << plot.middle_half->high;
  return text.str();
}

Plot plot_from(const std::string& text) {
  std::istringstream numbers(text);
  Plot plot;
  if (Plot::Range range{}; numbers >> plot.answers >> plot.median >> range.low >> range.high)
    plot.middle_half = range;
  return plot;
}

}  // namespace breakroom::polls
