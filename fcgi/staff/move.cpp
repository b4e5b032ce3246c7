// Staff move a thread to another board.
#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"
#include "lib/app/moderation/moving.h"
#include "lib/moderation/access/moving.h"

namespace breakroom::web {

Reply show_move_form(Call& call, const Staff& staff) {
  const PostRef ref = PostRef::parse(call.form.text("post"));
  db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
  const Board from = access::moderated_board(tx, staff, ref.board);
  const auto thread =
      reading::find_thread(tx, from, ref.thread, Include::kHiddenToo,
                           PostRanges({from.id, ref.thread}, kOpeningPost, kOpeningPost));
  if (!thread) throw not_found();
  StaffPage page(call, staff, "move.html", "title.move");
  page.set("OPENER", post_ref(from.name, thread->posts.at(0).key))
      .set("THREAD_PATH", thread_path(from.name, ref.thread))
      .set("THREAD_NAME", thread_name(call, *thread));
  bool has_target = false;
  for (const Board& board : access::list_boards(tx)) {
    if (board.id == from.id || !access::moderates(staff, board)) continue;
    const auto refusal = access::refusal_of_move(tx, from, board);
    const View row = page.add(refusal ? "BARRED" : "TARGETS");
    fill_board(row, board);
    if (refusal) row.set("REASON", call.phrases().say(Refusal(*refusal)));
    has_target |= !refusal;
  }
  page.show(has_target ? "HAS_TARGETS" : "NO_TARGETS");
  return page.reply();
}

Reply move_thread(Call& call, const Staff& staff) {
  const Form& form = call.form;
  const PostRef post = PostRef::parse(form.text("post"));
  const auto target = chosen_board(form);
  if (!target) throw missing(Field::kBoard);
  const PostRef moved =
      actions::move_thread(call.context(), staff, post, *target, consent_in(form));
  // A move that cannot be taken back has asked first.
  const bool can_return = [&] {
    db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
    return !access::refusal_of_move(tx, access::require_board(tx, moved.board),
                                    access::require_board(tx, post.board));
  }();
  const std::string page = "/mod/thread?post=" + moved.str();
  Receipt receipt{
      call.say("receipt.moved", {{"thread", thread_path(moved.board.str(), moved.thread)}})};
  if (can_return && moved.board.str() != post.board.str()) {
    receipt.undo = {
        "/mod/move",
        {{"post", moved.str()}, {"board", post.board.str()}, {"back", page}, {"ask", "1"}},
        "move.back"};
  }
  return redirect_with_receipt(call, staff, page, receipt, std::nullopt);
}

}  // namespace breakroom::web
