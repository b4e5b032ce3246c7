#include "fcgi/pages/post.h"

#include "fcgi/handlers.h"
#include "fcgi/once.h"
#include "fcgi/pages/look.h"
#include "fcgi/session.h"
#include "fcgi/step.h"
#include "fcgi/view/posts.h"
#include "lib/access/writing.h"
#include "lib/text/text.h"

namespace breakroom::web {
namespace {

std::optional<actions::Delay> delay_of(const Form& form) {
  const std::string choice = text::trim(text::fold(form.text("delay")));
  const auto delay = enum_named<actions::Delay>(choice);
  if (!delay && !choice.empty()) throw Refusal(Code::kBadDelay);
  return delay;
}

std::string form_action(const PathArgs& path) {
  return path.thread ? thread_path(path.board, *path.thread) : "/" + path.board + "/";
}

}  // namespace

actions::PostRequest post_request(const Visit& visit) {
  const Form& form = visit.form;
  std::string poll;
  for (const std::string& lines : form.all("poll")) poll += lines + "\n";
  actions::PostCheck check = post_check(form);
  if (!form.flag("warned")) check.ip_address = visit.ip_address();
  return {.thread = visit.path.thread,
          .title = form.text("title"),
          .text = form.text("text"),
          .poll = poll,
          .poll_number = form.text("poll_number"),
          .sage = form.flag("sage"),
          .badge = form.flag("badge"),
          .as_opener = form.flag("op"),
          .as_staff = form.flag("staff"),
          .spoiler = form.flag("spoiler"),
          .mute = form.flag("mute"),
          .delay = delay_of(form),
          .once = once_value(visit),
          .last_seen = form.text("seen"),
          .ip_address = visit.ip_address(),
          .user_agent = text::truncate(
              text::clean_line(text::repair(visit.request.param("HTTP_USER_AGENT"))), 300),
          .check = check,
          .retouches = retouches_of_uploads(visit)};
}

actions::PostCheck post_check(const Form& form) {
  return {.reads_text = form.flag("check_name"), .consent = form.text("anyway")};
}

void fill_findings(const Visit& visit, Page& page) {
  if (visit.refusal && !visit.refusal->consent().empty())
    page.put_refusal_at(page.set("CONSENT", visit.refusal->consent()), "FINDINGS");
}

std::string fresh_post_path(const std::string& board, ThreadId thread, PostId post) {
  return thread_path(board, thread) + "?new=" + post.str() + "#p" + post.str();
}

Reply redirect_to_post(const Visit& visit, const std::string& board, ThreadId thread, PostId post,
                       std::optional<PhraseKey> notice) {
  if (!visit.request.bearer_token().empty()) return redirect(fresh_post_path(board, thread, post));
  std::string path = post_path(board, thread, post);
  // A shared device's history outlasts the sign-in. A notice is at the top, and a reply at the end.
  if (is_temporary_sign_in(visit) && visit.request.is_page_load())
    path = thread_path(board, thread) + (notice || post == kOpeningPost ? "" : "#write");
  return with_fresh_cookie(visit, redirect(path), notice);
}

Reply submit_post(Visit& visit, const Member& member, const Board& board) {
  const bool only_looks = looks_first(visit);
  update_stash(visit, member, board);
  if (only_looks) {
    const std::string action = form_action(visit.path);
    return show_step(visit, action + (visit.path.thread ? "/look" : "look"), visit.form.fields());
  }
  actions::PostRequest request = post_request(visit);
  add_stashed(visit.form, request);
  const auto [key, is_repeat] =
      actions::submit_post(visit.context(), member, board, request, visit.uploads);
  // Without a random value, the same text may have been meant as a second post.
  const auto notice =
      is_repeat && !request.once ? std::optional(PhraseKey("done.repeat")) : std::nullopt;
  if (key) return redirect_to_post(visit, board.name, key->thread, key->post, notice);
  if (notice) return with_fresh_cookie(visit, redirect("/account/posts?done=pending"), notice);
  return redirect_done("/account/posts", "done.pending");
}

// It needs no database, and tells nothing of a board that its reader may not read.
Reply show_post_form(Visit& visit) {
  const bool is_reply = visit.path.thread.has_value();
  Page page(visit, "write.html",
            is_reply ? visit.say("title.reply") : visit.say("title.new_thread"));
  const bool has_stashed = !visit.was_refused(Code::kFileNotKept) && fill_stashed(visit.form, page);
  page.set("ACTION", form_action(visit.path))
      .show(is_reply ? "REPLY" : "NEW_THREAD")
      .show("SIGNED_OUT", visit.was_refused(Code::kSignedOut))
      .show("HAS_SANCTION",
            visit.was_refused(Code::kWarned) || visit.was_refused(Code::kBannedHere))
      .show("AS_STAFF", visit.form.flag("staff"))
      .show("RETURNED")
      .show("HAD_FILES", visit.form.had_files() && !has_stashed);
  fill_findings(visit, page);
  const auto directory = visit.worker.snapshot.directory();
  const Board* board = directory ? directory->find(visit.path.board) : nullptr;
  if (board != nullptr && access::may_read(snapshot_reader(visit), *board))
    fill_board(page, *board);
  return page.reply();
}

Reply show_look(Visit& visit) {
  require_step(visit);
  return show_post_form(visit);
}

Reply show_reply_form(Visit& visit, const Member& /*member*/, const Board& board) {
  const PostKey key{board.id, visit.path.thread.value(),
                    PostId(parse_id(visit.form.text("to")).value_or(1))};
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  access::require_writable(board, false);
  access::require_room(board, posts::find_status(tx, {key.board, key.thread}), false);
  const auto quoted = reading::read_posts(tx, {key}, Include::kShown);
  if (quoted.empty()) throw not_found();
  Page page(visit, "write.html", visit.say("title.reply"));
  fill_board(page, board);
  fill_post(visit, page.add("QUOTED"), quoted[0], Place::kList);
  page.set("ACTION", thread_path(board.name, key.thread))
      .show("REPLY")
      .fill("text", ">>" + key.post.str() + "\n")
      .fill("once", new_once_value());
  return page.reply();
}

}  // namespace breakroom::web
