// The queue: reported posts, and posts that are held for review.
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"
#include "lib/markup/markup.h"
#include "lib/media/upkeep.h"
#include "lib/moderation/held.h"
#include "lib/moderation/reports.h"
#include "lib/posting/pending.h"

namespace breakroom::web {
namespace {

std::string anchor_of(const moderation::Case& item) {
  return "c-" + item.post.board + "-" + std::to_string(item.post.key.thread) + "-" +
         std::to_string(item.post.key.post);
}

void fill_case(const Visit& visit, const View& view, const moderation::Case& item) {
  fill_post(visit, view.add("POST"), item.post, Place::kStaff);
  view.set("CASE", post_ref(item.post))
      .set("ANCHOR", anchor_of(item))
      .set("TITLE", item.title)
      .set("NUMBER", item.post.key.post);
  view.show(item.post.key.post == 1 ? "OPENS_THREAD" : "IS_REPLY")
      .show("HAS_CONTEXT", !item.context.empty());
  for (const boards::Post& post : item.context)
    fill_post(visit, view.add("CONTEXT"), post, Place::kStaff);
  std::map<std::string, int> counts;
  for (const moderation::Report& report : item.reports) {
    ++counts[report.reason];
    if (!report.note.empty()) view.add("NOTES").set("NOTE", report.note);
  }
  for (const auto& [reason, count] : counts) {
    view.add("REASONS")
        .set("REASON", visit.say("reason." + reason))
        .offer("TIMES", count > 1 ? std::to_string(count) : "");
  }
}

void fill_held(const Visit& visit, const View& view, const posting::Pending& post) {
  view.set("ID", post.id).set("ON_BOARD", post.board).offer("TITLE", post.content.title);
  view.set("HTML", markup::render(post.content.source, [](const markup::Quote&) { return ""; }));
  if (post.thread) view.offer("THREAD", std::to_string(*post.thread));
  for (const std::string& option : post.content.poll) view.add("OPTIONS").set("TEXT", option);
  fill_files(visit, view, post.board, post.files, Place::kStaff);
}

}  // namespace

Reply show_queue(Visit& visit) {
  const std::vector<int> ids = moderated_ids(visit);
  StaffPage page(visit, "queue");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const moderation::Queue queue = moderation::read_queue(tx, ids);
  for (std::size_t index = 0; index < queue.cases.size(); ++index) {
    const View view = page.add("CASES");
    fill_case(visit, view, queue.cases[index]);
    // After an act the next case is at the top of the screen, its buttons under the same thumb.
    if (index + 1 < queue.cases.size())
      view.set("NEXT_ANCHOR", "#" + anchor_of(queue.cases[index + 1]));
  }
  const auto held = posting::held_on(tx, ids);
  for (const posting::Pending& post : held) fill_held(visit, page.add("HELD"), post);
  const std::int64_t appeals = moderation::count_open_appeals(tx, ids);
  page.set("SUMMARY",
           visit.say("queue.summary", {{"reported", queue.total}, {"held", std::ssize(held)}}));
  page.show("HAS_CASES", !queue.cases.empty()).show("HAS_HELD", !held.empty());
  if (appeals > 0) page.offer("APPEALS", visit.say("queue.appeals", {{"count", appeals}}));
  return page.reply();
}

Reply judge_held_post(Visit& visit) {
  const std::string act = visit.form.text("act");
  const std::int64_t id = visit.form.id("id");
  visit.write([&](db::Tx& tx) {
    if (act == "approve") return moderation::approve_held(tx, visit.staff(), id);
    if (act != "reject" && act != "ban") throw Refusal(Refusal::Kind::kMalformed, "bad_request");
    moderation::reject_held(visit.site(), tx, visit.staff(), id,
                            act == "ban" ? std::optional(sentence_of(visit.form)) : std::nullopt);
  });
  media::settle_after_commit(visit.site());
  return redirect("/mod#held");
}

}  // namespace breakroom::web
