// The queue: reported posts, and posts that are held for review.
#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/post_request.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"
#include "lib/app/posting/pending.h"
#include "lib/app/reading/moderation.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::web {
namespace {

BREAKROOM_NAMED_ENUM(HeldAct, kApprove, kReject, kBan)

std::string anchor_of(const reading::Post& post) {
  return case_anchor({BoardName::parse(post.board), post.key.thread, post.key.post});
}

void fill_case(const Call& call, const View& view, const reading::ReportedPost& item) {
  const reading::Post& post = item.post;
  fill_post(call, view.add("POST"), post, Place::kStaff);
  view.set("CASE", post_ref(post.board, post.key))
      .set("ANCHOR", anchor_of(post))
      .set("TITLE", post.thread_title)
      .set("NUMBER", post.key.post)
      .show(post.key.opens_thread() ? "OPENS_THREAD" : "IS_REPLY")
      .show("HAS_CONTEXT", !item.context.empty());
  for (const reading::Post& near : item.context)
    fill_post(call, view.add("CONTEXT"), near, Place::kStaff);
  std::map<reports::Reason, int> counts;
  for (const reports::Report& report : item.reports) {
    ++counts[report.reason];
    if (!report.note.empty()) view.add("NOTES").set("NOTE", report.note);
  }
  for (const auto& [reason, count] : counts) {
    view.add("REASONS")
        .set("REASON", call.phrases().look_up("reason." + name_of(reason)))
        .set_if_any("TIMES", count > 1 ? std::to_string(count) : "");
  }
}

void fill_held(const Call& call, const View& view, const reading::HeldPost& held) {
  const posts::NewPost& post = held.pending.post;
  view.set("ID", held.pending.id)
      .set("ON_BOARD", held.pending.board)
      .set_if_any("THREAD", post.thread ? post.thread->str() : "")
      .set_if_any("EDITS", post.edited ? post.edited->str() : "")
      .set_if_any("TITLE", post.content.title)
      .set("HTML", markup::render(post.content.source, [](const markup::Quote&) { return ""; }));
  for (const std::string& option : post.content.poll) view.add("OPTIONS").set("TEXT", option);
  fill_files(call, view, held.pending.board, held.files, Place::kStaff);
}

}  // namespace

Reply show_queue(Call& call, const Staff& staff) {
  StaffPage page(call, staff, "queue.html", "title.queue");
  db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
  const reading::Queue queue = reading::read_queue(call.context(), tx, staff);
  for (std::size_t index = 0; index < queue.reported.size(); ++index) {
    const View view = page.add("CASES");
    fill_case(call, view, queue.reported[index]);
    fill_sanctions_for(view, queue.reported[index].post.key, queue.sanctions);
    // After an act the next case is at the top of the screen, its buttons under the same thumb.
    if (index + 1 < queue.reported.size())
      view.set("NEXT_ANCHOR", "#" + anchor_of(queue.reported[index + 1].post));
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
  if (queue.open_appeals > 0)
    page.set_if_any("APPEALS", call.say("queue.appeals", {{"count", queue.open_appeals}}));
  return page.reply();
}

Reply review_held_post(Call& call, const Staff& staff) {
  const Form& form = call.form;
  const auto act = form.act<HeldAct>();
  const auto id = form.id<PendingId>();
  const std::string back = "/mod#held";
  const bool is_edit = form.flag("edit");  // It only chooses the words.
  const auto done = [&](const Receipt& receipt) {
    return redirect_with_receipt(call, staff, back, receipt, std::nullopt);
  };
  if (act == HeldAct::kApprove) {
    const std::string post = actions::approve_held_post(call.context(), staff, id).str();
    return done(
        {call.say(is_edit ? PhraseKey("receipt.edit_published") : PhraseKey("receipt.published"),
                  {{"posts", post}}),
         Undo{"/mod/post",
              {{"act", "delete"}, {"post", post}, {"back", back}},
              "queue.delete_post"}});
  }
  const auto ban = act == HeldAct::kBan ? std::optional(ban_request(form)) : std::nullopt;
  if (wants_question(call)) {
    const PhraseKey button = ban ? PhraseKey("queue.reject_and_ban") : PhraseKey("queue.reject");
    const PhraseKey text = is_edit ? PhraseKey("ask.reject_edit") : PhraseKey("ask.reject");
    return ask_first(call, {call.say(text), button, back});
  }
  actions::reject_held_post(call.context(), staff, id, ban);
  const std::string rejected =
      call.say(is_edit ? PhraseKey("receipt.edit_rejected") : PhraseKey("receipt.rejected"));
  return done(
      {ban ? rejected + " " + ban_in_words(call, *ban, call.say("receipt.that_post")) : rejected});
}

}  // namespace breakroom::web
