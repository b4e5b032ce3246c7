// Posts as staff see them, hidden ones too.
#include "fcgi/view/posts.h"

#include "fcgi/handlers.h"
#include "fcgi/once.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/step.h"
#include "fcgi/view/reader_style.h"
#include "lib/app/reading/moderation.h"

namespace breakroom::web {
namespace {

constexpr std::string_view kPreviewBlackOut = "preview_black_out";

// The acts that take typed text, and where each one's refusal goes.
constexpr std::pair<std::string_view, const char*> kTypedForms[] = {
    {"black_out", "NAME_REFUSED"}, {kPreviewBlackOut, "NAME_REFUSED"},
    {"ban", "BAN_REFUSED"},        {"delete_and_ban", "BAN_REFUSED"},
    {"warn", "WARNING_REFUSED"},   {"delete", "REASON_REFUSED"},
    {"retitle", "TITLE_REFUSED"},  {"lock_duplicate", "ORIGINAL_REFUSED"}};

// A decision closes only the reports that its own page showed, so this one has no form.
Reply show_report_notes(const Call& call, const Staff& staff) {
  const PostRef ref = PostRef::parse(call.form.text("post"));
  const auto notes = call.query(reading::read_report_notes, staff, ref, wanted_page(call));
  StaffPage page(call, staff, "staff/notes.html", "title.notes");
  page.set("CASE", ref.str());
  for (const std::string& note : notes.rows) page.add("NOTES").set("NOTE", note);
  fill_paging(page, "/mod/post?post=" + ref.str() + "&list=notes", notes.paging);
  return page.reply();
}

}  // namespace

Reply show_staff_thread(Call& call, const Staff& staff) {
  // A large thread has a page for each part.
  const auto [board, part, seen] = call.query(
      reading::read_staff_thread, staff, PostRef::parse(call.form.text("post")),
      call.request.param("PAGE").empty() ? std::nullopt : std::optional(call.page_number()));
  const reading::Thread& thread = part.thread;
  StaffPage page(call, staff, "staff/thread.html", "title.thread");
  fill_board(page, board);
  fill_thread(call, page, thread, Setting::kStaff);
  fill_seen(call, page, seen);
  link_reader_style(call, page);
  const std::string opener = thread.address.ref().str();
  if (part.count > 1) page.paginate("/mod/thread?post=" + opener, part.number, part.count);
  page.set("OPENER", opener)
      .show("UNPINNED", !thread.pinned && !thread.archived_on)
      .show("NOT_PRESERVED", !thread.preserved)
      .show("UNLOCKED", !thread.locked)
      .set("ACTION", thread.address.path())
      .show("REPLY")
      .show("AS_STAFF")
      .fill("staff", "1")
      .fill("once", new_once_value());
  return page.reply();
}

// The page may be for several posts.
Reply show_staff_post(Call& call, const Staff& staff) {
  if (call.form.text("list") == "notes") return show_report_notes(call, staff);
  const auto cases = call.query(reading::read_cases, staff, acts::chosen_posts(call.form));
  StaffPage page(call, staff, "staff/post.html", "title.post");
  const std::string back = local_path(call.form.text("back"), "");
  std::string here = "/mod/post?back=" + url_encoded(back);
  std::string seen;
  for (const reading::Case& one : cases) {
    const View view = page.add("POSTS");
    fill_post(call, view, one.post, Setting::kStaff);
    fill_reports(call, view, one);
    for (const std::string& file : one.blocked_files) view.add("BLOCKED").set("FILE", file);
    fill_seen(call, view, one.seen);
    here += "&post=" + one.post.ref().str();
    seen += one.seen;
  }
  const reading::Post& first = cases[0].post;
  const bool was_retitled = call.form.text("act") == "retitle";
  fill_seen(call, page, seen, was_retitled);
  page.set("FIRST", first.ref().str())
      .set("HERE", local_path(here, "/mod"))
      .show(first.id.opens_thread() ? "OPENS_THREAD" : "IS_REPLY")
      .set("BACK", back)
      .show(first.state == PostState::kDeleted ? "IS_DELETED" : "IS_LIVE");
  if (cases.size() == 1 && first.id.opens_thread()) {
    page.show("ONE_THREAD");
    if (!was_retitled) page.fill("title", first.thread_title);
  }
  if (cases.size() == 1 && first.state == PostState::kShown) {
    const auto& [reply, by_staff] = cases[0].pin;
    const bool is_pinned = reply == first.id.number;
    page.show("MAY_PIN", !first.id.opens_thread() && !(is_pinned && by_staff))
        .show("MAY_UNPIN", is_pinned)
        .show("MAY_RELEASE_PIN", by_staff);
  }
  for (const auto& [act, section] : kTypedForms) {
    if (call.form.text("act") == act) page.put_refusal_at(page, section);
  }
  return page.reply();
}

Reply act_on_posts(Call& call, const Staff& staff) {
  const std::string act = call.form.text("act");
  if (act != "choose" && act != kPreviewBlackOut) return perform_act(call, staff);
  call.form.erase("seen");
  return show_step(call, act == "choose" ? "/mod/post" : "/mod/black_out", call.form.fields());
}

Reply show_deleted(Call& call, const Staff& staff) {
  StaffPage page(call, staff, "staff/deleted.html", "title.deleted");
  const auto cases = call.query(reading::read_deleted, staff, wanted_page(call));
  for (const reading::Case& one : cases.rows) {
    const View view = page.add("POSTS");
    fill_post(call, view, one.post, Setting::kStaff);
    fill_seen(call, view, one.seen);
    view.show("ONLY_FILES", one.post.state != PostState::kDeleted);
  }
  page.show("EMPTY", cases.rows.empty());
  fill_paging(page, "/mod/deleted", cases.paging);
  return page.reply();
}

Reply show_staff_file(Call& call, const Staff& staff) {
  const std::string& name = call.path.name;
  const Board board = call.look_up(reading::board_of_file, staff, name);
  const media::Store relative("");
  for (const std::string path : {relative.served(board.name) / name, relative.withheld() / name}) {
    if (files::version(call.config.paths.media / path))
      return pass_to("/_files/" + path).with("Cache-Control", "private, no-store");
  }
  throw not_found();
}

Reply show_staff_post_form(Call& call, const Staff& staff) {
  const Board board =
      call.look_up(access::moderated_board, staff, BoardName::parse(call.form.text("board")));
  Page page(call, "write.html", call.say("title.new_thread"));
  fill_board(page, board);
  link_reader_style(call, page);
  page.set("ACTION", "/" + board.name + "/")
      .show("NEW_THREAD")
      .show("AS_STAFF")
      .fill("staff", "1")
      .fill("once", new_once_value());
  return page.reply();
}

}  // namespace breakroom::web
