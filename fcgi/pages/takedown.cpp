// Someone who needs no account asks for a post to be removed.
#include "fcgi/handlers.h"
#include "fcgi/pools.h"
#include "fcgi/step.h"
#include "fcgi/view/posts.h"
#include "lib/actions/reporting.h"
#include "lib/posts/address.h"
#include "lib/posts/moves.h"

namespace breakroom::web {
namespace {

struct Choice {
  reading::Thread thread;  // One part of it.
  int part = 1;
  int parts = 1;
};

// The thread's posts to pick from, a part at a time. Nothing if there is no choice to make, or if
// the sender may not read the thread: whether it exists is then not for them to learn.
std::optional<Choice> find_choice(const Visit& visit, const PostRef& pasted) {
  require_pool(visit, Pool::kSlow);  // It renders a thread past the cache.
  refuse_if_late(visit);
  const auto reader = find_viewer(visit).reader;
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const PostRef ref = posts::follow(tx, pasted);
  const auto board = access::find_board(tx, ref.board);
  if (!board || !access::may_read(reader, *board)) return std::nullopt;
  const std::vector<PostRanges> parts = reading::split_thread(tx, {board->id, ref.thread});
  const int count = static_cast<int>(parts.size());
  const int number = std::min(parse_id(visit.form.text("part")).value_or(1), count);
  auto thread =
      reading::find_thread(tx, *board, ref.thread, Include::kShown, parts.at(number - 1), 0);
  if (!thread || thread->post_count == 1) return std::nullopt;
  return Choice{std::move(*thread), number, count};
}

Reply show_choice(Visit& visit) {
  const auto choice = find_choice(visit, PostRef::parse(visit.form.text("thread")));
  if (!choice) throw not_found();
  const Page page(visit, "takedown_choice.html", visit.say("title.takedown"));
  fill_thread(visit, page, choice->thread, Place::kList);
  for (int other = 1; choice->parts > 1 && other <= choice->parts; ++other)
    page.add("PARTS").set("PART", other).show("IS_CURRENT", other == choice->part);
  return page.reply();
}

}  // namespace

Reply show_takedown_form(Visit& visit) {
  if (visit.is_step) return show_choice(visit);
  return Page(visit, "takedown.html", visit.say("title.takedown")).reply();
}

// The page's form has `pick`. Without it, a thread's address stands for its opening post.
Reply request_takedown(Visit& visit) {
  const Form& form = visit.form;
  const bool turns_page = !form.text("part").empty();
  const std::string typed = form.text(turns_page ? "thread" : "post");
  const auto file = turns_page ? std::nullopt : file_in_address(typed);
  const PastedAddress address =
      file ? PastedAddress{actions::post_of_file(visit.context(), *file), true}
           : PastedAddress::parse(typed);
  if (turns_page || (form.flag("pick") && !address.names_post && find_choice(visit, address.ref))) {
    std::vector<Form::Entry> fields = form.fields({"note", "part"});
    fields.emplace_back("thread", address.ref.str());
    return show_step(visit, "/takedown", std::move(fields));
  }
  actions::request_takedown(visit.context(), address.ref, form.text("note"));
  return redirect_done("/takedown", "done.takedown");
}

}  // namespace breakroom::web
