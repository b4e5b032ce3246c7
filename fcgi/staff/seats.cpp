#include "lib/app/admin/seats.h"

#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"

namespace breakroom::web {
namespace {

staff::Seat chosen_seat(const Call& call) {
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  auto seat = staff::find_seat(tx, call.form.id<SeatId>());
  if (!seat) throw not_found();
  return std::move(*seat);
}

Reply remove_seat(Call& call, const Staff& admin) {
  const staff::Seat seat = chosen_seat(call);
  const bool is_own = seat.holder == admin.account;
  const PhraseArgs values{{"label", seat.label}, {"whose", is_own ? "own" : "other"}};
  if (wants_question(call))
    return ask_first(call, {call.say("ask.seat", values), "mod.remove", "/admin/seats"});
  actions::remove_seat(call.context(), admin, seat.id);
  if (is_own && seat.position.role == staff::Role::kAdmin && wants_receipt(call))
    return redirect_done("/account", "done.unseated");
  return redirect_with_receipt(call, admin, "/admin/seats", {call.say("receipt.seat", values)});
}

}  // namespace

Reply show_seats(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "seats.html", "title.seats");
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  fill_board_choice(call, page, tx);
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

Reply change_seats(Call& call, const Staff& admin) {
  const Form& form = call.form;
  if (form.text("act") == "remove") return remove_seat(call, admin);
  const Secret code = actions::open_seat(
      call.context(), admin,
      {form.text("label"), form.choice_or("role", staff::Role::kModerator), chosen_board(form)});
  return show_once(call, admin.account.value(), {Shown::kSeat, {code}});
}

}  // namespace breakroom::web
