#include "lib/actions/filters.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"

namespace breakroom::web {

Reply show_filters(Visit& visit, const Staff& admin) {
  StaffPage page(visit, admin, "filters.html", "title.filters");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_board_choice(visit, page, tx);
  for (const filters::Filter& filter : filters::list(tx)) {
    page.add("FILTERS")
        .set("ID", filter.id)
        .set("PATTERN", filter.rule.pattern)
        .set_if_any("ON_BOARD", filter.board.value_or(""))
        .show("EVERYWHERE", !filter.board)
        .show(filter.rule.kind == filters::Kind::kLink ? "LINK" : "WORD")
        .show(filter.rule.verdict == filters::Verdict::kRefuse ? "REFUSES" : "HOLDS");
  }
  return page.reply();
}

Reply change_filters(Visit& visit, const Staff& admin) {
  const Form& form = visit.form;
  if (form.text("act") == "remove") {
    actions::remove_filter(visit.context(), admin, form.id<FilterId>());
  } else {
    actions::add_filter(visit.context(), admin, chosen_board(form),
                        {form.choice_or("kind", filters::Kind::kWord), form.text("pattern"),
                         form.choice_or("verdict", filters::Verdict::kHold)});
  }
  return redirect_done("/admin/filters", "done.saved");
}

}  // namespace breakroom::web
