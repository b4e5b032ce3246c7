// The notice on every page, and the weekly counts.
#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/site/site_state.h"
#include "lib/site/weekly_counts.h"

namespace breakroom::admin {

void set_notice(Call& call) {
  const int hours = call.number("--hours", 1, site_state::kMostNoticeHours).value_or(24);
  call.perform(acts::kSetNotice, {{"text", call.text("TEXT")}, {"hours", std::to_string(hours)}});
}

void clear_notice(Call& call) {
  call.perform(acts::kClearNotice, {});
}

void print_counts(Call& call) {
  std::cout << "week\tmembers\tposts\tunanswered\n";
  for (const weekly_counts::Week& week :
       look_up(call.context_without_keys(), weekly_counts::read, Clock().today())) {
    std::cout << to_string(week.monday) << '\t' << week.members << '\t' << week.posts << '\t'
              << week.unanswered << '\n';
  }
}

}  // namespace breakroom::admin
