// What a poll that asks for a number shows of its answers. docs/privacy.md says why it is so
// little.
#pragma once

#include <string>
#include <vector>

namespace breakroom::polls {

// A bucket holds the amounts that are nearest to one round number. From 10 up, each of those is 4
// to 10 percent above the one before it.
int bucket_count();
int bucket_of(int amount);
int amount_of(int bucket);

// The fewest answers in a bar. Each count in a plot is rounded up to a multiple of it.
inline constexpr int kCrowd = 5;

struct Plot {
  int answers = 0;             // 0 while there are too few.
  std::vector<int> quartiles;  // Buckets: all three, or the median alone.
  std::vector<int> cuts;       // The first bucket of each bar but the first.
  std::vector<int> bars;       // Their answers. The outer two have no outer end.

  int median() const { return quartiles.at(quartiles.size() / 2); }
};

// `counts` has the answers in each bucket, more than kCrowd in all. The plot reuses the cuts of the
// one `before` it, so that the two together show no range with fewer answers than a bar has.
Plot draw_plot(const std::vector<int>& counts, const Plot& before, bool is_median_alone);

// Writes a plot as the column `plots` holds it. An empty text is a plot with no answers.
std::string to_text(const Plot& plot);
Plot plot_from(const std::string& text);

}  // namespace breakroom::polls
