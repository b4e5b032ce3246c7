// Someone who needs no account asks for a post to be removed.
#include "fcgi/handlers.h"
#include "fcgi/pools.h"
#include "fcgi/step.h"
#include "fcgi/view/posts.h"
#include "lib/app/posting/reporting.h"
#include "lib/forum/posts/address.h"
#include "lib/forum/posts/moves.h"

namespace breakroom::web {
namespace {

struct Choice {
  reading::Thread thread;  // One part of it.
  int part = 1;
  int parts = 1;
};

// The thread's posts to pick from, a part at a time. Nothing if there is no choice to make, or if
// the sender may not read the thread: whether it exists is then not for them to learn.
std::optional<Choice> find_choice(const Call& call, const PostRef& pasted) {
  require_pool(call, Pool::kSlow);  // It renders a thread past the cache.
  refuse_if_late(call);
  const auto reader = find_viewer(call).reader;
  db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
  const PostRef ref = posts::follow(tx, pasted);
  const auto board = access::find_board(tx, ref.board);
  if (!board || !access::may_read(reader, *board)) return std::nullopt;
  const std::vector<PostRanges> parts = reading::split_thread(tx, {board->id, ref.thread});
  const int count = static_cast<int>(parts.size());
  const int number = std::min(parse_id(call.form.text("part")).value_or(1), count);
  auto thread =
      reading::find_thread(tx, *board, ref.thread, Include::kShown, parts.at(number - 1), 0);
  if (!thread || thread->post_count == 1) return std::nullopt;
  return Choice{std::move(*thread), number, count};
}

Reply show_choice(Call& call) {
  const auto choice = find_choice(call, PostRef::parse(call.form.text("thread")));
  if (!choice) throw not_found();
  const Page page(call, "takedown_choice.html", call.say("title.takedown"));
  fill_thread(call, page, choice->thread, Place::kList);
  for (int other = 1; choice->parts > 1 && other <= choice->parts; ++other)
    page.add("PARTS").set("PART", other).show("IS_CURRENT", other == choice->part);
  return page.reply();
}

}  // namespace

Reply show_takedown_form(Call& call) {
  if (call.is_step) return show_choice(call);
  return Page(call, "takedown.html", call.say("title.takedown")).reply();
}

// The page's form has `pick`. Without it, a thread's address stands for its opening post.
Reply request_takedown(Call& call) {
  const Form& form = call.form;
  const bool turns_page = !form.text("part").empty();
  const std::string typed = form.text(turns_page ? "thread" : "post");
  const auto file = turns_page ? std::nullopt : file_in_address(typed);
  const PastedAddress address =
      file ? PastedAddress{actions::post_of_file(call.context(), *file), true}
           : PastedAddress::parse(typed);
  if (turns_page || (form.flag("pick") && !address.names_post && find_choice(call, address.ref))) {
    std::vector<Form::Entry> fields = form.fields({"note", "part"});
    fields.emplace_back("thread", address.ref.str());
    return show_step(call, "/takedown", std::move(fields));
  }
  actions::request_takedown(call.context(), address.ref, form.text("note"));
  return redirect_done("/takedown", "done.takedown");
}

}  // namespace breakroom::web
