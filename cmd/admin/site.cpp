// The notice on every page, and the weekly counts.
#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/app/admin/notice.h"
#include "lib/site/weekly_counts.h"

namespace breakroom::admin {

void set_notice(Call& call) {
  actions::set_notice(call.context(), host_operator(), call.text("TEXT"),
                      call.number("--hours", 1, actions::kMostNoticeHours).value_or(24));
}

void clear_notice(Call& call) {
  actions::clear_notice(call.context(), host_operator());
}

void print_counts(Call& call) {
  db::Tx tx(call.db());
  std::cout << "week\tmembers\tposts\tunanswered\n";
  for (const weekly_counts::Week& week : weekly_counts::read(tx, Clock().today())) {
    std::cout << to_string(week.monday) << '\t' << week.members << '\t' << week.posts << '\t'
              << week.unanswered << '\n';
  }
}

}  // namespace breakroom::admin
