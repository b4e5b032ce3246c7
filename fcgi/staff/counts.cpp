// How the site goes: the weekly counts, and the reports that wait.
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/moderation/reports.h"
#include "lib/site/weekly_counts.h"

namespace breakroom::web {
namespace {

using weekly_counts::Week;

// The plot's size is in the units of the template's viewBox.
constexpr std::int64_t kPlotHeight = 60;
constexpr std::int64_t kPlotWidth = 260;

void fill_plot(const View& plot, const std::string& title, const std::vector<Week>& weeks,
               std::int64_t Week::*count) {
  const std::int64_t most = std::ranges::max(weeks, {}, count).*count;
  plot.set("TITLE", title).set("MOST", most).set("LATEST", weeks.back().*count);
  const std::int64_t step = kPlotWidth / std::max<std::int64_t>(std::ssize(weeks), 8);
  std::int64_t left = kPlotWidth - step * std::ssize(weeks);
  for (const Week& week : weeks) {
    const std::int64_t height = most == 0 ? 0 : (week.*count * kPlotHeight + most - 1) / most;
    plot.add("BARS")
        .set("X", left + 2)
        .set("Y", kPlotHeight - height)
        .set("WIDTH", step - 2)
        .set("HEIGHT", height)
        .set("WEEK", to_string(week.monday))
        .set("COUNT", week.*count)
        .show("IS_UNFINISHED", &week == &weeks.back());
    left += step;
  }
}

std::string age_of_oldest_report(const Call& call) {
  Date oldest = Date::max();
  for (const auto& [board, waiting] : call.look_up(reports::waiting_by_board))
    oldest = std::min(oldest, waiting.since);
  if (oldest == Date::max()) return call.say("counts.no_reports");
  return call.say("counts.oldest", {{"days", (call.worker.clock.today() - oldest).count()}});
}

}  // namespace

Reply show_counts(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "staff/counts.html", "title.counts");
  page.set("OLDEST", age_of_oldest_report(call));
  fill_unattended(call, admin, page, "/admin/counts");
  const std::vector<Week> weeks = call.look_up(weekly_counts::read, call.worker.clock.today());
  fill_plot(page.add("PLOTS"), call.say("counts.members"), weeks, &Week::members);
  fill_plot(page.add("PLOTS"), call.say("counts.posts"), weeks, &Week::posts);
  fill_plot(page.add("PLOTS"), call.say("counts.unanswered"), weeks, &Week::unanswered);
  page.set("HINT", call.say("counts.hint", {{"step", weekly_counts::kStep},
                                            {"first", to_string(weeks.front().monday)}}));
  for (auto week = weeks.rbegin(); week != weeks.rend(); ++week) {
    page.add("WEEKS")
        .set("WEEK", to_string(week->monday))
        .set("MEMBER_COUNT", week->members)
        .set("POST_COUNT", week->posts)
        .set("UNANSWERED_COUNT", week->unanswered);
  }
  return page.reply();
}

}  // namespace breakroom::web
