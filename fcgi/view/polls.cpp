#include "fcgi/view/polls.h"

#include <algorithm>
#include <cmath>

#include "lib/forum/polls/units.h"

namespace breakroom::web {
namespace {

using polls::Plot;

constexpr int kMostSteps = 4;

// What all of a poll's plots are drawn on. It runs from 0 to a round number, which follows from the
// plots alone, and so tells nothing of the highest answer.
class Axis {
 public:
  explicit Axis(const std::vector<polls::Option>& options) {
    double highest = 0;
    for (const polls::Option& option : options) {
      const Plot& plot = option.plot.value();
      highest = std::max(highest, plot.middle_half ? plot.middle_half->high : plot.median);
    }
    if (highest == 0) return;
    const double unit = std::pow(10, std::floor(std::log10(highest / kMostSteps)));
    for (const double units : {10.0, 5.0, 2.5, 2.0}) {
      if (units * unit * kMostSteps > highest) step_ = units * unit;
    }
    steps_ = std::min(kMostSteps, static_cast<int>(highest / step_) + 1);
  }

  double end() const { return step_ * steps_; }
  std::string percent(double amount) const {
    const auto tenths = std::lround(amount / end() * 1000);
    return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + "%";
  }

  // A label near an end must stay inside the drawing.
  const char* anchor_of(double amount) const {
    return amount < 0.25 * end() ? "start" : amount > 0.75 * end() ? "end" : "middle";
  }

  void fill_ticks(const Call& call, const View& view) const {
    for (int tick = 0; tick <= steps_; ++tick) {
      const double amount = tick * step_;
      view.add("TICKS")
          .set("X", percent(amount))
          .set("ANCHOR", tick == 0        ? "start"
                         : tick == steps_ ? "end"
                                          : "middle")
          .set("TEXT", call.say("poll.tick", {{"amount", amount}}));
    }
  }

 private:
  double step_ = 1;
  int steps_ = 1;
};

std::string say_amount(const Call& call, double amount) {
  return call.say("poll.amount", {{"amount", amount}});
}

void fill_plot(const Call& call, const View& view, const Plot& plot, const Axis& axis) {
  if (plot.answers == 0) {
    view.set("FIGURES", call.say("poll.too_few"));
    return;
  }
  const View drawing = view.add("DRAWING");
  drawing.set("MEDIAN", axis.percent(plot.median))
      .set("ANCHOR", axis.anchor_of(plot.median))
      .set("LABEL", call.say("poll.median", {{"amount", say_amount(call, plot.median)}}));
  std::string figures = call.say("poll.answers", {{"count", plot.answers}});
  if (const auto& half = plot.middle_half) {
    drawing.set_if_any("LOW", axis.percent(half->low))
        .set("SPREAD", axis.percent(half->high - half->low));
    figures += ", " + call.say("poll.middle_half", {{"low", say_amount(call, half->low)},
                                                    {"high", say_amount(call, half->high)}});
  }
  view.set("FIGURES", figures);
}

void fill_question(const View& view, const std::vector<polls::Option>& options, int chosen_group) {
  view.set("QUESTION", options[0].text).show("HAS_GROUPS", options.size() > 1);
  for (int group = 1; group < std::ssize(options); ++group)
    view.add("GROUPS")
        .set("GROUP", group)
        .set("NAME", options[group].text)
        .show("CHOSEN", group == chosen_group);
}

void fill_number_poll(const Call& call, const View& view,
                      const std::vector<polls::Option>& options) {
  fill_question(view, options, 0);
  const Axis axis(options);
  bool has_drawing = false;
  for (int group = options.size() > 1 ? 1 : 0; group < std::ssize(options); ++group) {
    const Plot& plot = options[group].plot.value();
    const View item = view.add("PLOTS");
    item.set("GROUP", group).set_if_any("GROUP_NAME", group > 0 ? options[group].text : "");
    fill_plot(call, item, plot, axis);
    has_drawing |= plot.answers > 0;
  }
  if (has_drawing)
    axis.fill_ticks(call, view.show("HAS_AXIS").set("END", std::to_string(axis.end())));
  if (options.size() > 1 && options[0].votes > 0)
    view.set_if_any("ALL_ANSWERS", call.say("poll.all_answers", {{"count", options[0].votes}}));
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

void fill_answer_form(const Call& call, const View& form, const std::vector<polls::Option>& options,
                      const std::optional<polls::Answer>& understood) {
  fill_question(form, options, parse_id(call.form.text("group")).value_or(0));
  form.set("NUMBER_TYPED", call.form.text("number"));
  if (!understood) return;
  const auto [group, amount] = *understood;
  const View view = form.add("UNDERSTOOD");
  view.set("AMOUNT", std::to_string(amount))
      .set("AMOUNT_TEXT", say_amount(call, amount))
      .set("GROUP", group)
      .set_if_any("GROUP_NAME", group > 0 ? options.at(group).text : "");
  if (amount > 0 && amount < 1000 && !polls::names_percentage(call.form.text("number"))) {
    view.set_if_any("IF_THOUSANDS",
                    call.say("poll.if_thousands", {{"thousands", say_amount(call, amount * 1000)},
                                                   {"amount", say_amount(call, amount)}}));
  }
}

void fill_response(const Call& call, const View& item, const polls::Response& response) {
  if (response.agreed > 0)
    item.set_if_any("AGREEMENTS", call.say("post.agreements", {{"count", response.agreed}}));
  if (!response.poll) return;
  const bool asks_number = response.poll == polls::PollKind::kNumber;
  item.set_if_any("POLL_MARK",
                  call.say(asks_number ? PhraseKey("poll.pay_mark") : PhraseKey("poll.mark")));
  // A number poll that shows no answers may have some.
  if (asks_number && response.votes == 0) return;
  item.set_if_any("VOTE_COUNT",
                  call.say(asks_number ? PhraseKey("poll.at_least") : PhraseKey("post.votes"),
                           {{"count", response.votes}}));
}

}  // namespace breakroom::web
