#include "lib/forum/polls/plot.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "lib/forum/polls/amount.h"

namespace breakroom::polls {
namespace {

constexpr std::size_t kMostBars = 10;

// Stored counts and plots name a bucket by its place here, so this list never changes.
const std::vector<int>& round_amounts() {
  static const std::vector<int> amounts = [] {
    std::vector<int> list{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    for (int unit = 1; unit <= kLargestAmount / 100; unit *= 10) {
      for (int units = 10; units < 100; units += units < 20 ? 1 : units < 50 ? 2 : 5)
        list.push_back(units * unit);
    }
    list.push_back(kLargestAmount);
    return list;
  }();
  return amounts;
}

int rounded_up(std::ptrdiff_t count) {
  return static_cast<int>((count + kCrowd - 1) / kCrowd * kCrowd);
}

// The mean of the three or four answers around that place, so that it is no one person's. The
// lowest and the highest answer never count.
int quartile(const std::vector<int>& sorted, int number) {
  const auto size = static_cast<int>(sorted.size());
  double sum = 0;
  int count = 0;
  for (int rank = 1; rank < size - 1; ++rank) {
    if (std::abs(4 * rank + 2 - number * size) > 6) continue;
    sum += sorted[rank];
    ++count;
  }
  return static_cast<int>(std::lround(sum / count));
}

// Where each bar starts among the answers, and then where the last one ends.
std::vector<std::ptrdiff_t> starts_of(const std::vector<int>& cuts,
                                      const std::vector<int>& sorted) {
  std::vector<std::ptrdiff_t> starts{0};
  for (const int cut : cuts)
    starts.push_back(std::ranges::lower_bound(sorted, cut) - sorted.begin());
  starts.push_back(std::ssize(sorted));
  return starts;
}

// Parts the fullest bar that has a crowd for each side. False if there is none.
bool add_cut(std::vector<int>& cuts, const std::vector<int>& sorted) {
  const auto starts = starts_of(cuts, sorted);
  std::ptrdiff_t most = 2 * kCrowd - 1;
  int cut = 0;
  for (std::size_t bar = 0; bar + 1 < starts.size(); ++bar) {
    const std::ptrdiff_t size = starts[bar + 1] - starts[bar];
    if (size <= most) continue;
    const int low = sorted[starts[bar] + kCrowd - 1];
    const int high = sorted[starts[bar + 1] - kCrowd];
    if (low == high) continue;
    most = size;
    cut = (low + high + 1) / 2;
  }
  if (cut > 0) cuts.insert(std::ranges::lower_bound(cuts, cut), cut);
  return cut > 0;
}

}  // namespace

int bucket_count() {
  return static_cast<int>(round_amounts().size());
}

int bucket_of(int amount) {
  const std::vector<int>& amounts = round_amounts();
  auto nearest = std::ranges::lower_bound(amounts, amount);
  if (nearest != amounts.begin() && amount - nearest[-1] < *nearest - amount) --nearest;
  return static_cast<int>(nearest - amounts.begin());
}

int amount_of(int bucket) {
  return round_amounts().at(bucket);
}

Plot draw_plot(const std::vector<int>& counts, const Plot& before, bool is_median_alone) {
  std::vector<int> sorted;
  for (int bucket = 0; bucket < std::ssize(counts); ++bucket)
    sorted.insert(sorted.end(), counts[bucket], bucket);
  const int answers = rounded_up(std::ssize(sorted));
  if (is_median_alone) return {answers, {quartile(sorted, 2)}};
  Plot plot{answers, {quartile(sorted, 1), quartile(sorted, 2), quartile(sorted, 3)}, before.cuts};
  while (plot.cuts.size() + 1 < kMostBars && add_cut(plot.cuts, sorted)) {
  }
  const auto starts = starts_of(plot.cuts, sorted);
  for (std::size_t bar = 0; bar + 1 < starts.size(); ++bar)
    plot.bars.push_back(rounded_up(starts[bar + 1] - starts[bar]));
  return plot;
}

// The answers, and then each list after its length.
std::string to_text(const Plot& plot) {
  std::string text = std::to_string(plot.answers);
  for (const auto* list : {&plot.quartiles, &plot.cuts, &plot.bars}) {
    text.append(" ").append(std::to_string(list->size()));
    for (const int number : *list) text.append(" ").append(std::to_string(number));
  }
  return text;
}

Plot plot_from(const std::string& text) {
  std::istringstream numbers(text);
  Plot plot;
  numbers >> plot.answers;
  for (auto* list : {&plot.quartiles, &plot.cuts, &plot.bars}) {
    std::size_t size = 0;
    numbers >> size;
    list->resize(size);
    for (int& number : *list) numbers >> number;
  }
  return plot;
}

}  // namespace breakroom::polls
