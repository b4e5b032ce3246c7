// Posts as staff see them, hidden ones too.
#include "fcgi/view/posts.h"

#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/once.h"
#include "fcgi/staff/post_request.h"
#include "fcgi/staff/staff_page.h"
#include "lib/app/reading/moderation.h"
#include "lib/forum/filters/blocked_files.h"

namespace breakroom::web {
namespace {

// The acts that take typed text, and where each one's refusal goes.
constexpr std::pair<std::string_view, const char*> kTypedForms[] = {
    {"black_out", "NAME_REFUSED"}, {kPreviewBlackOut, "NAME_REFUSED"},
    {"ban", "BAN_REFUSED"},        {"delete_and_ban", "BAN_REFUSED"},
    {"warn", "WARNING_REFUSED"},   {"delete", "REASON_REFUSED"},
    {"retitle", "TITLE_REFUSED"},  {"lock_duplicate", "ORIGINAL_REFUSED"}};

}  // namespace

Reply show_staff_thread(Call& call, const Staff& staff) {
  const PostRef ref = PostRef::parse(call.form.text("post"));
  db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
  const Board board = access::moderated_board(tx, staff, ref.board);
  // A large thread has a page for each part. Without a number, it is the one with that post.
  const std::vector<PostRanges> parts = reading::split_thread(tx, {board.id, ref.thread});
  const auto before = std::ranges::count_if(
      parts, [&](const PostRanges& part) { return part.firsts[0] <= ref.post; });
  const int number =
      call.request.param("PAGE").empty() ? static_cast<int>(before) : call.page_number();
  if (number > std::ssize(parts)) throw not_found();
  const auto thread =
      reading::find_thread(tx, board, ref.thread, Include::kHiddenToo, parts.at(number - 1));
  if (!thread) throw not_found();
  StaffPage page(call, staff, "thread.html", "title.thread");
  fill_board(page, board);
  fill_thread(call, page, *thread, Place::kStaff);
  const std::string opener = post_ref(board.name, {board.id, ref.thread, kOpeningPost});
  if (parts.size() > 1)
    page.paginate("/mod/thread?post=" + opener, number, static_cast<int>(parts.size()));
  page.set("OPENER", opener)
      .show("UNPINNED", !thread->pinned && !thread->archived_on)
      .show("NOT_KEPT", !thread->preserved)
      .show("UNLOCKED", !thread->locked)
      .set("ACTION", thread_path(board.name, ref.thread))
      .show("REPLY")
      .show("AS_STAFF")
      .fill("staff", "1")
      .fill("once", new_once_value());
  return page.reply();
}

// It may be for several posts.
Reply show_staff_post(Call& call, const Staff& staff) {
  db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
  std::vector<PostId> keys;
  for (const PostRef& ref : chosen_posts(call.form))
    keys.push_back({access::moderated_board(tx, staff, ref.board).id, ref.thread, ref.post});
  const auto posts = reading::read_posts(tx, keys, Include::kHiddenToo);
  if (posts.empty()) throw not_found();
  StaffPage page(call, staff, "post.html", "title.post");
  const std::string back = local_path(call.form.text("back"), "");
  const auto given = sanctions::given_for(tx, keys, call.worker.clock.now());
  std::string here = "/mod/post?back=" + url_encoded(back);
  for (const reading::Post& post : posts) {
    const View view = page.add("POSTS");
    fill_post(call, view, post, Place::kStaff);
    fill_sanctions_for(view, post.key, given);
    if (!post.files.empty()) {
      for (const std::string& file : filters::blocked_in(tx, post.key))
        view.add("BLOCKED").set("FILE", file);
    }
    here += "&post=" + post_ref(post.board, post.key);
  }
  page.set("FIRST", post_ref(posts[0].board, posts[0].key))
      .set("HERE", local_path(here, "/mod"))
      .show(posts[0].key.opens_thread() ? "OPENS_THREAD" : "IS_REPLY")
      .set("BACK", back)
      .show(posts[0].state == PostState::kDeleted ? "IS_DELETED" : "IS_LIVE");
  if (posts.size() == 1 && posts[0].key.opens_thread()) {
    page.show("ONE_THREAD");
    if (call.form.text("act") != name_of(Act::kRetitle)) page.fill("title", posts[0].thread_title);
  }
  for (const auto& [act, section] : kTypedForms) {
    if (call.form.text("act") == act) page.put_refusal_at(page, section);
  }
  return page.reply();
}

Reply show_deleted(Call& call, const Staff& staff) {
  StaffPage page(call, staff, "deleted.html", "title.deleted");
  db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
  const auto posts = reading::read_deleted(tx, staff);
  for (const reading::Post& post : posts) {
    const View view = page.add("POSTS");
    fill_post(call, view, post, Place::kStaff);
    view.show("ONLY_FILES", post.state != PostState::kDeleted);
  }
  page.show("EMPTY", posts.empty());
  return page.reply();
}

Reply show_staff_file(Call& call, const Staff& staff) {
  const std::string& name = call.path.name;
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  const Board board = reading::board_of_file(call.context(), tx, staff, name);
  const media::Store relative("");
  for (const std::string path : {relative.served(board.name) / name, relative.withheld() / name}) {
    if (files::version(call.config.paths.media / path))
      return pass_to("/_files/" + path).with("Cache-Control", "private, no-store");
  }
  throw not_found();
}

Reply show_staff_post_form(Call& call, const Staff& staff) {
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  const Board board = access::moderated_board(tx, staff, BoardName::parse(call.form.text("board")));
  Page page(call, "write.html", call.say("title.new_thread"));
  fill_board(page, board);
  page.set("ACTION", "/" + board.name + "/")
      .show("NEW_THREAD")
      .show("AS_STAFF")
      .fill("staff", "1")
      .fill("once", new_once_value());
  return page.reply();
}

}  // namespace breakroom::web
