// Admins rename a board, or remove an empty one.
#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"
#include "lib/app/admin/boards.h"

namespace breakroom::web {
namespace {

BREAKROOM_NAMED_ENUM(BoardAct, kRename, kRemove)

}  // namespace

Reply show_board_name_form(Call& call, const Staff& admin) {
  const BoardName name = BoardName::parse(call.form.text("board"));
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  StaffPage page(call, admin, "board_name.html", "title.board_name");
  fill_board(page, access::require_board(tx, name));
  return page.reply();
}

Reply rename_or_remove_board(Call& call, const Staff& admin) {
  const Form& form = call.form;
  const BoardName name = BoardName::parse(form.text("board"));
  if (form.act<BoardAct>() == BoardAct::kRemove) {
    actions::remove_board(call.context(), admin, name, consent_in(form));
    return redirect_with_receipt(call, admin, "/mod/boards",
                                 {call.say("receipt.board_removed", {{"board", name.str()}})});
  }
  const BoardName new_name = BoardName::parse(form.text("name"));
  actions::rename_board(call.context(), admin, name, new_name);
  return redirect_with_receipt(
      call, admin, "/mod/boards",
      {call.say("receipt.board_renamed", {{"board", name.str()}, {"name", new_name.str()}}),
       Undo{"/admin/name", {{"act", "rename"}, {"board", new_name.str()}, {"name", name.str()}}}});
}

}  // namespace breakroom::web
