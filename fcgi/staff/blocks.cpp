// The files that are blocked.
#include "lib/app/moderation/blocks.h"

#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"

namespace breakroom::web {

Reply show_blocks(Call& call, const Staff& staff) {
  constexpr int kPerPage = 100;
  StaffPage page(call, staff, "blocks.html", "title.blocks");
  db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
  const std::vector<filters::Block> blocks = actions::read_blocks(tx, staff);
  const int count = static_cast<int>(blocks.size());
  const int number = call.page_number();
  for (int at = (number - 1) * kPerPage; at < std::min(count, number * kPerPage); ++at) {
    const auto& [file, time, post] = blocks[at];
    const View view = page.add("BLOCKS");
    view.set("FILE", file).show("EARLIER", !time);
    if (time) view.set_time("TIME", *time).show("TIME");
    if (post) view.set_if_any("REF", post_ref(access::require_board(tx, post->board).name, *post));
  }
  page.show("EMPTY", blocks.empty());
  page.paginate("/mod/blocks", number, (count + kPerPage - 1) / kPerPage);
  return page.reply();
}

Reply lift_block(Call& call, const Staff& staff) {
  // An empty name is that of all the earlier blocks, so it must be given and not merely left out.
  if (call.form.all("file").empty()) throw Refusal(Code::kBadRequest);
  const std::string file = call.form.text("file");
  if (wants_question(call)) {
    const PhraseKey text = file.empty() ? PhraseKey("ask.earlier_blocks") : PhraseKey("ask.block");
    return ask_first(call, {call.say(text), "mod.unblock_file", "/mod/blocks"});
  }
  actions::lift_block(call.context(), staff, file);
  return redirect_with_receipt(call, staff, "/mod/blocks", {call.say("receipt.block_lifted")});
}

}  // namespace breakroom::web
