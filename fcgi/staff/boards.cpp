// Moderators slow a board or stop its posting. Admins make boards, change them and close the site.

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/header.h"
#include "fcgi/view/posts.h"
#include "lib/app/reading/settings.h"
#include "lib/site/site_state.h"

namespace breakroom::web {
namespace {

void fill_unlisted(const View& view, const reading::BoardForm& board) {
  for (const std::string& domain : board.unlisted) view.add("UNLISTED").set("DOMAIN", domain);
}

}  // namespace

Reply show_staff_boards(Call& call, const Staff& staff) {
  StaffPage page(call, staff, "staff/boards.html", "title.boards");
  const auto listed = call.query(reading::read_board_forms, staff, wanted_page(call, "board"));
  for (const reading::BoardForm& board : listed.rows) {
    const View view = page.add("BOARDS");
    fill_board(view, board);
    const bool is_returned = call.refusal && call.form.text("board") == board.name;
    if (is_returned) page.put_refusal_at(view, "REFUSED");
    const boards::Restrictions& stored = board.restrictions;
    view.show("MODERATES", access::moderates(staff, board))
        .set("SLOW_SECONDS",
             is_returned ? call.form.text("slow_seconds") : std::to_string(stored.slow_seconds))
        .show("STOPS_POSTING", is_returned ? call.form.flag("read_only") : stored.read_only)
        .show("EDITABLE", staff.is_admin);
    if (staff.is_admin) fill_unlisted(view, board);
    fill_seen(call, view, board.seen, is_returned);
  }
  const std::string here = fill_paging(page, "/mod/boards", listed.paging);
  fill_unattended(call, staff, page, here, [&](const reading::UnattendedBoard& one) {
    return std::ranges::count(listed.rows, one.board.id, &Board::id) > 0;
  });
  page.show(call.look_up(site_state::is_closed) ? "SITE_CLOSED" : "SITE_OPEN");
  return page.reply();
}

Reply show_board_form(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "staff/board.html", "title.board");
  const auto name = acts::chosen_board(call.form);
  boards::Settings settings;
  if (name) {
    const reading::BoardForm board = call.query(reading::read_board_form, *name);
    fill_seen(call, page, board.seen, call.refusal.has_value());
    if (!call.refusal) fill_unlisted(page, board);
    name_board(call, page, board.name);
    settings = board.settings;
  }
  page.show("IS_NEW", !name).set("BACK", page_after_form(call));
  if (call.refusal) return page.reply();
  for (const auto& [field, value] : acts::fields_of(settings))
    page.fill(field, name || field != "access" ? value : "");
  return page.reply();
}

Reply show_board_name_form(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "staff/board_name.html", "title.board_name");
  const reading::BoardForm board =
      call.query(reading::read_board_form, BoardName::parse(call.form.text("board")));
  fill_board(page, board);
  fill_seen(call, page, board.seen);
  page.set("BACK", page_after_form(call));
  return page.reply();
}

}  // namespace breakroom::web
