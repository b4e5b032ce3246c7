#include "lib/actions/seats.h"

#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"

namespace breakroom::web {

Reply show_seats(Visit& visit, const Staff& admin) {
  StaffPage page(visit, admin, "seats.html", "title.seats");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_board_choice(visit, page, tx);
  for (const staff::Seat& seat : staff::list_seats(tx)) {
    page.add("SEATS")
        .set("ID", seat.id)
        .set("LABEL", seat.label)
        .set_if_any("ON_BOARD", seat.board_name.value_or(""))
        .show(seat.position.role == staff::Role::kAdmin ? "ADMIN" : "MODERATOR")
        .show("VACANT", !seat.holder);
  }
  return page.reply();
}

Reply change_seats(Visit& visit, const Staff& admin) {
  const Form& form = visit.form;
  if (form.text("act") == "remove") {
    actions::remove_seat(visit.context(), admin, form.id<SeatId>());
    return redirect_done("/admin/seats", "done.saved");
  }
  const Secret code = actions::open_seat(
      visit.context(), admin,
      {form.text("label"), form.choice_or("role", staff::Role::kModerator), chosen_board(form)});
  return show_once(visit, admin.account.value(), {Shown::kSeat, {code}});
}

}  // namespace breakroom::web
