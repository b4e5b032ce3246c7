#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"

namespace breakroom::web {

using moderation::Role;

Reply show_seats(Visit& visit) {
  StaffPage page(visit, "seats");
  page.offer_boards(visit);
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  for (const moderation::Seat& seat : moderation::list_seats(tx)) {
    const View view = page.add("SEATS");
    view.set("ID", seat.id).set("LABEL", seat.label).offer("ON_BOARD", seat.board);
    view.show(seat.is_admin ? "ADMIN" : "MODERATOR").show("VACANT", !seat.is_taken);
  }
  return page.reply();
}

Reply change_seats(Visit& visit) {
  const Form& form = visit.form;
  if (form.text("act") == "remove") {
    visit.write([&](db::Tx& tx) { moderation::remove_seat(tx, visit.staff(), form.id("id")); });
    return redirect_done("/admin/seats", "saved");
  }
  Page page(visit, "account/codes.html", visit.say("title.seats"));
  visit.write([&](db::Tx& tx) {
    const Role role = form.text("role") == "admin" ? Role::kAdmin : Role::kModerator;
    page.add("CODES").set(
        "CODE", moderation::open_seat(visit.site(), tx, visit.staff(), form.text("label"), role,
                                      chosen_board(visit, tx))
                    .reveal());
  });
  page.show("SEAT").set("RETURN", "/admin/seats");
  return page.reply();
}

}  // namespace breakroom::web
