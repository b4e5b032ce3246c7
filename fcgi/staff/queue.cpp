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
  const bool is_held = list_argument(call, "list") == "held";
  const auto [reported, held, open_appeals] = call.query(
      reading::read_queue, staff,
      is_held ? reading::QueueList::kHeld : reading::QueueList::kReported, wanted_page(call, "id"));
  for (std::size_t index = 0; index < reported.rows.size(); ++index) {
    const View view = page.add("CASES");
    fill_case(call, view, reported.rows[index]);
    // After an act the next case is at the top of the screen, its buttons under the same thumb.
    if (index + 1 < reported.rows.size())
      view.set("NEXT_ANCHOR", "#" + case_anchor(reported.rows[index + 1].post.ref()));
  }
  for (const reading::HeldPost& one : held.rows) {
    const View view = page.add("HELD");
    fill_held(call, view.show("IS_SITE_WIDE", staff.is_site_wide), one);
    if (call.form.text("id") == one.pending.id.str())
      page.put_refusal_at(view, call.form.text("act") == "ban" ? "BAN_REFUSED" : "REFUSED");
  }
  const std::string here = fill_paging(page, is_held ? "/mod?list=held" : "/mod",
                                       is_held ? held.paging : reported.paging);
  page.set("SUMMARY", call.say("queue.summary",
                               {{"reported", reported.paging.total}, {"held", held.paging.total}}))
      .show("HAS_CASES", !reported.rows.empty())
      .show("HAS_HELD", !held.rows.empty())
      .show("ONLY_HELD", is_held);
  if (!is_held && held.paging.total > std::ssize(held.rows))
    page.set_if_any("ALL_HELD", call.say("queue.all_held", {{"count", held.paging.total}}));
  if (fill_unattended(call, staff, page, here) && reported.paging.total + held.paging.total == 0)
    page.set("SUMMARY", call.say("queue.unattended"));
  if (open_appeals > 0)
    page.set_if_any("APPEALS", call.say("queue.appeals", {{"count", open_appeals}}));
  return page.reply();
}

}  // namespace breakroom::web
