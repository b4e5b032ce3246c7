// Staff move a thread to another board.
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"

namespace breakroom::web {

Reply show_move_form(Call& call, const Staff& staff) {
  const auto choice =
      call.query(reading::read_move_choice, staff, PostRef::parse(call.form.text("post")));
  StaffPage page(call, staff, "staff/move.html", "title.move");
  const ThreadAddress& address = choice.thread.address;
  page.set("OPENER", address.ref().str())
      .set("THREAD_PATH", address.path())
      .set("THREAD_NAME", thread_name(call, choice.thread));
  bool has_target = false;
  for (const auto& [board, refusal] : choice.boards) {
    const View row = page.add(refusal ? "BARRED" : "TARGETS");
    fill_board(row, board);
    if (refusal) row.set("REASON", call.phrases().say(Refusal(*refusal)));
    has_target |= !refusal;
  }
  page.show(has_target ? "HAS_TARGETS" : "NO_TARGETS");
  return page.reply();
}

}  // namespace breakroom::web
