// The queue: reported posts, and posts that are held for review.
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/header.h"
#include "fcgi/view/posts.h"
#include "lib/app/reading/moderation.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::web {
namespace {

void fill_case(const Call& call, const View& view, const reading::Case& item) {
  const reading::Post& post = item.post;
  fill_post(call, view.add("POST"), post, Setting::kStaff);
  name_board(call, view, post.address.board);
  view.set("CASE", post.ref().str())
      .set("ANCHOR", case_anchor(post.ref()))
      .set("THREAD_NAME", or_number(call, post.thread_title, post.address.thread))
      .set("NUMBER", post.id.number)
      .show(post.id.opens_thread() ? "OPENS_THREAD" : "IS_REPLY")
      .show("HAS_CONTEXT", !item.context.empty());
  for (const reading::Post& near : item.context)
    fill_post(call, view.add("CONTEXT"), near, Setting::kStaff);
  fill_reports(call, view, item);
  fill_seen(call, view, item.seen);
}

void fill_held(const Call& call, const View& view, const reading::HeldPost& held) {
  const posts::NewPost& post = held.pending.post;
  name_board(call, view, held.pending.address.board);
  view.set("ID", held.pending.id)
      .set("THREAD_NAME", or_number(call, "", held.pending.address.thread))
      .set_if_any("THREAD", post.thread ? held.pending.address.thread.str() : "")
      .set_if_any("EDITS", post.edited ? post.edited->str() : "")
      .set_if_any("TITLE", post.content.title)
      .set("HTML", markup::render(post.content.source, [](const markup::Quote&) { return ""; }));
  for (const std::string& option : post.content.poll) view.add("OPTIONS").set("TEXT", option);
  fill_files(call, view, held.pending.address.board, held.files, Setting::kStaff);
}

}  // namespace

Reply show_queue(Call& call, const Staff& staff) {
  StaffPage page(call, staff, "staff/queue.html", "title.queue");
  const reading::Queue queue = call.query(reading::read_queue, staff);
  for (std::size_t index = 0; index < queue.reported.size(); ++index) {
    const View view = page.add("CASES");
    fill_case(call, view, queue.reported[index]);
    // After an act the next case is at the top of the screen, its buttons under the same thumb.
    if (index + 1 < queue.reported.size())
      view.set("NEXT_ANCHOR", "#" + case_anchor(queue.reported[index + 1].post.ref()));
  }
  for (const reading::HeldPost& held : queue.held) {
    const View view = page.add("HELD");
    fill_held(call, view.show("IS_SITE_WIDE", staff.is_site_wide), held);
    if (call.form.text("id") == held.pending.id.str())
      page.put_refusal_at(view, call.form.text("act") == "ban" ? "BAN_REFUSED" : "REFUSED");
  }
  page.set("SUMMARY", call.say("queue.summary", {{"reported", queue.reported_total},
                                                 {"held", std::ssize(queue.held)}}))
      .show("HAS_CASES", !queue.reported.empty())
      .show("HAS_HELD", !queue.held.empty());
  if (fill_unattended(call, staff, page, "/mod", 1) && queue.reported.empty() && queue.held.empty())
    page.set("SUMMARY", call.say("queue.unattended"));
  if (queue.open_appeals > 0)
    page.set_if_any("APPEALS", call.say("queue.appeals", {{"count", queue.open_appeals}}));
  return page.reply();
}

}  // namespace breakroom::web
