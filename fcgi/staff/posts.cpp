// Posts as staff see them, hidden ones too, and the acts on them.
#include "fcgi/view/posts.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/media/upkeep.h"
#include "lib/moderation/acts.h"
#include "lib/moderation/deleted.h"
#include "lib/posting/pending.h"

namespace breakroom::web {

Reply show_staff_thread(Visit& visit) {
  const PostRef ref = PostRef::parse(visit.form.text("post"));
  const boards::Board board = moderated_board(visit, ref.board.str());
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const auto thread = boards::find_thread(tx, board, ref.thread, boards::Sight::kStaff);
  if (!thread) throw not_found();
  StaffPage page(visit, "thread");
  fill_board(page, board);
  fill_thread(visit, page, *thread, Place::kStaff);
  page.set("OPENER", post_ref(thread->posts.at(0)))
      .show("UNPINNED", !thread->pinned)
      .show("UNLOCKED", !thread->locked);
  page.set("ACTION", thread_path(board.name, thread->id))
      .show("REPLY")
      .show("AS_STAFF")
      .fill("staff", "1");
  return page.reply();
}

// After a refusal it may be for several posts.
Reply show_staff_post(Visit& visit) {
  std::vector<PostKey> keys;
  for (const std::string& typed : visit.form.all("post"))
    keys.push_back(moderated_post(visit, typed));
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const auto posts = boards::read_posts(tx, keys, boards::Sight::kStaff);
  if (posts.empty()) throw not_found();
  StaffPage page(visit, "post");
  for (const boards::Post& post : posts) fill_post(visit, page.add("POSTS"), post, Place::kStaff);
  page.set("FIRST", post_ref(posts[0])).show(posts[0].key.post == 1 ? "OPENS_THREAD" : "IS_REPLY");
  page.set("BACK", local_path(visit.form.text("back"), ""));
  page.show(posts[0].hidden == "deleted" ? "IS_DELETED" : "IS_LIVE");
  return page.reply();
}

Reply act_on_posts(Visit& visit) {
  const Form& form = visit.form;
  moderation::Order order{.act = form.text("act"),
                          .file = form.text("file"),
                          .name = form.text("name"),
                          .sentence = sentence_of(form)};
  for (const std::string& typed : form.all("post"))
    order.posts.push_back(moderated_post(visit, typed));
  if (order.act == "choose" && !order.posts.empty()) return show_staff_post(visit);
  visit.write([&](db::Tx& tx) { moderation::carry_out(visit.site(), tx, visit.staff(), order); });
  media::settle_after_commit(visit.site());
  const std::string back = local_path(form.text("back"), "");
  return back.empty() ? redirect_done("/mod", "acted") : redirect(back);
}

Reply show_deleted(Visit& visit) {
  StaffPage page(visit, "deleted");
  const std::vector<int> ids = moderated_ids(visit);
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const auto posts = moderation::list_deleted(tx, ids);
  for (const boards::Post& post : posts) {
    const View view = page.add("POSTS");
    fill_post(visit, view, post, Place::kStaff);
    view.show("ONLY_FILES", post.hidden != "deleted");
  }
  page.show("EMPTY", posts.empty());
  return page.reply();
}

Reply show_staff_file(Visit& visit) {
  const std::string& name = visit.path.name;
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  const auto owner = media::find_owner(tx, name);
  if (!owner || (owner->pending_id && !posting::awaits_review(tx, *owner->pending_id)))
    throw not_found();
  const boards::Board board = moderation::require_moderated(tx, visit.staff(), owner->board_id);
  for (const std::string& path : {"boards/" + board.name + "/" + name, "withheld/" + name}) {
    if (files::version(visit.config.paths.media / path))
      return pass_to("/_files/" + path).with("Cache-Control", "private, no-store");
  }
  throw not_found();
}

Reply show_staff_post_form(Visit& visit) {
  const boards::Board board = moderated_board(visit, visit.form.text("board"));
  Page page(visit, "write.html", visit.say("title.new_thread"));
  page.set("ACTION", "/" + board.name + "/").show("NEW_THREAD").show("AS_STAFF").fill("staff", "1");
  return page.reply();
}

}  // namespace breakroom::web
