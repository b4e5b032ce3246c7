#include "lib/posting/filters.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/moderation/log.h"

namespace breakroom::web {

using posting::Verdict;

Reply show_filters(Visit& visit) {
  StaffPage page(visit, "filters");
  page.offer_boards(visit);
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  for (const posting::Filter& filter : posting::list_filters(tx)) {
    const View view = page.add("FILTERS");
    view.set("ID", filter.id)
        .set("PATTERN", filter.pattern)
        .offer("ON_BOARD", filter.board)
        .show("EVERYWHERE", filter.board.empty());
    view.show(filter.is_link ? "LINK" : "WORD")
        .show(filter.verdict == Verdict::kRefuse ? "REFUSES" : "HOLDS");
  }
  return page.reply();
}

// The log has no pattern, which may be somebody's name.
Reply change_filters(Visit& visit) {
  const Form& form = visit.form;
  const bool removes = form.text("act") == "remove";
  visit.write([&](db::Tx& tx) {
    if (removes) {
      posting::remove_filter(tx, form.number("id", 1, std::numeric_limits<int>::max()));
    } else {
      posting::add_filter(
          tx, {.board_id = chosen_board(visit, tx),
               .is_link = form.text("kind") == "link",
               .pattern = form.text("pattern"),
               .verdict = form.text("verdict") == "refuse" ? Verdict::kRefuse : Verdict::kHold});
    }
    moderation::record(tx, visit.staff(), removes ? "remove_filter" : "add_filter");
  });
  return redirect_done("/admin/filters", "saved");
}

}  // namespace breakroom::web
