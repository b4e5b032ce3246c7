// Admins rename a board, or remove an empty one.
#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"
#include "lib/actions/boards.h"

namespace breakroom::web {
namespace {

BREAKROOM_NAMED_ENUM(BoardAct, kRename, kRemove)

}  // namespace

Reply show_board_name_form(Visit& visit, const Staff& admin) {
  const BoardName name = BoardName::parse(visit.form.text("board"));
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  StaffPage page(visit, admin, "board_name.html", "title.board_name");
  fill_board(page, access::require_board(tx, name));
  return page.reply();
}

Reply rename_or_remove_board(Visit& visit, const Staff& admin) {
  const Form& form = visit.form;
  const BoardName name = BoardName::parse(form.text("board"));
  if (form.act<BoardAct>() == BoardAct::kRemove) {
    actions::remove_board(visit.context(), admin, name, consent_in(form));
    return redirect_with_receipt(visit, admin, "/mod/boards",
                                 {visit.say("receipt.board_removed", {{"board", name.str()}})});
  }
  const BoardName new_name = BoardName::parse(form.text("name"));
  actions::rename_board(visit.context(), admin, name, new_name);
  return redirect_with_receipt(
      visit, admin, "/mod/boards",
      {visit.say("receipt.board_renamed", {{"board", name.str()}, {"name", new_name.str()}}),
       Undo{"/admin/name", {{"act", "rename"}, {"board", new_name.str()}, {"name", name.str()}}}});
}

}  // namespace breakroom::web
