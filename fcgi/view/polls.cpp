#include "fcgi/view/polls.h"

#include <algorithm>

namespace breakroom::web {
namespace {

using polls::amount_of;
using polls::Plot;

// The plot's own units, as in its template.
constexpr int kPlotWidth = 320;
constexpr int kBarsHeight = 36;
constexpr int kLabelWidth = 42;

// The buckets that all of a poll's plots span. It follows from the plots alone, so its ends tell
// nothing of the lowest and the highest answer.
class Axis {
 public:
  explicit Axis(const std::vector<polls::Option>& options) {
    for (const polls::Option& option : options) {
      const Plot& plot = option.plot.value();
      for (const int bucket : plot.quartiles) widen_to(bucket);
      for (const int bucket : plot.cuts) widen_to(bucket);
    }
    const int margin = std::max(3, (last_ - first_) / 4);
    first_ -= margin;
    last_ += margin;
  }

  int start_of(int bucket) const { return (bucket - first_) * kPlotWidth / (last_ + 1 - first_); }
  int middle_of(int bucket) const { return (start_of(bucket) + start_of(bucket + 1)) / 2; }

 private:
  void widen_to(int bucket) {
    first_ = std::min(first_, bucket);
    last_ = std::max(last_, bucket);
  }

  int first_ = polls::bucket_count();
  int last_ = 0;
};

// A bar's area is its share of the answers.
void fill_bars(const Call& call, const View& view, const Plot& plot, const Axis& axis) {
  std::vector<int> edges{0};
  int free_from = 0;
  for (const int cut : plot.cuts) {
    const int x = edges.emplace_back(axis.start_of(cut));
    if (x < free_from) continue;
    view.add("LABELS").set("X", x).set("TEXT",
                                       call.say("poll.amount", {{"amount", amount_of(cut)}}));
    free_from = x + kLabelWidth;
  }
  edges.push_back(kPlotWidth);
  const auto width_of = [&](std::size_t bar) { return std::max(1, edges[bar + 1] - edges[bar]); };
  const auto density_of = [&](std::size_t bar) { return 1.0 * plot.bars[bar] / width_of(bar); };
  double highest = 0;
  for (std::size_t bar = 0; bar < plot.bars.size(); ++bar)
    highest = std::max(highest, density_of(bar));
  for (std::size_t bar = 0; bar < plot.bars.size(); ++bar) {
    const int height = std::max(2, static_cast<int>(kBarsHeight * density_of(bar) / highest));
    view.add("BARS")
        .set("X", edges[bar])
        .set("Y", kBarsHeight - height)
        .set("WIDTH", width_of(bar))
        .set("HEIGHT", height)
        .show("IS_OPEN", bar == 0 || bar == plot.cuts.size());
  }
}

void fill_plot(const Call& call, const View& view, const Plot& plot, const Axis& axis) {
  if (plot.answers == 0) {
    view.show("TOO_FEW");
    return;
  }
  const int low = plot.quartiles.front();
  const int high = plot.quartiles.back();
  const PhraseArgs figures{{"median", amount_of(plot.median())},
                           {"low", amount_of(low)},
                           {"high", amount_of(high)},
                           {"count", plot.answers}};
  view.set_if_any("FIGURES", plot.bars.empty() ? call.say("poll.median", figures)
                                               : call.say("poll.quartiles", figures));
  if (plot.bars.empty()) return;
  const View drawing = view.add("DRAWING");
  drawing.set("LOW", axis.start_of(low))
      .set("SPREAD", axis.start_of(high + 1) - axis.start_of(low))
      .set("MEDIAN", axis.middle_of(plot.median()));
  if (!plot.cuts.empty()) fill_bars(call, drawing, plot, axis);
}

void fill_number_poll(const Call& call, const View& view,
                      const std::vector<polls::Option>& options) {
  const Axis axis(options);
  view.set("QUESTION", options[0].text).show("HAS_GROUPS", options.size() > 1);
  for (int group = options.size() > 1 ? 1 : 0; group < std::ssize(options); ++group) {
    const View item = view.add("GROUPS");
    item.set("GROUP", group).set_if_any("GROUP_NAME", group > 0 ? options[group].text : "");
    fill_plot(call, item, options[group].plot.value(), axis);
  }
}

void fill_options(const Call& call, const View& view, const std::vector<polls::Option>& options) {
  std::int64_t total = 0;
  int number = 0;
  for (const polls::Option& option : options) {
    view.add("OPTIONS").set("OPTION", ++number).set("TEXT", option.text).set("VOTES", option.votes);
    total += option.votes;
  }
  view.set("TOTAL", std::max<std::int64_t>(total, 1))
      .set("TOTAL_TEXT", call.say("post.votes", {{"count", total}}));
}

}  // namespace

void fill_poll(const Call& call, const View& post, const std::vector<polls::Option>& options) {
  if (polls::asks_number(options)) {
    fill_number_poll(call, post.add("NUMBER_POLL"), options);
  } else if (!options.empty()) {
    fill_options(call, post.add("POLL"), options);
  }
}

}  // namespace breakroom::web
