#include "lib/app/admin/seats.h"

#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/header.h"

namespace breakroom::web {

Reply show_seats(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "staff/seats.html", "title.seats");
  fill_board_choice(call, page);
  const auto seats = cut_page(call.look_up(staff::list_seats), wanted_page(call));
  fill_paging(page, "/admin/seats", seats.paging);
  for (const staff::Seat& seat : seats.rows) {
    const View view = page.add("SEATS");
    name_board(call, view, seat.board_name.value_or(""));
    view.set("ID", seat.id)
        .set("LABEL", seat.label)
        .show(seat.position.role == staff::Role::kAdmin ? "ADMIN" : "MODERATOR")
        .show("VACANT", !seat.holder);
  }
  return page.reply();
}

Reply change_seats(Call& call, const Staff& admin) {
  const Form& form = call.form;
  if (form.text("act") == "take") return perform_act(call, admin);
  if (form.text("act") == "remove") {
    Reply reply = perform_act(call, admin);
    const auto left = call.look_up(access::find_staff, admin.account.value());
    return left && left->is_admin ? reply : redirect_done("/account", "done.unseated");
  }
  const Secret code =
      actions::open_seat(call.context(), admin,
                         {form.text("label"), form.choice_or("role", staff::Role::kModerator),
                          acts::chosen_board(form)});
  return show_once(call, admin.account.value(), {Shown::kSeat, {code}});
}

}  // namespace breakroom::web
