#include "fcgi/pages/post.h"

#include "fcgi/handlers.h"
#include "fcgi/once.h"
#include "fcgi/session.h"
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

}  // namespace

actions::PostRequest post_request(const Visit& visit) {
  const Form& form = visit.form;
  std::string poll;
  for (const std::string& lines : form.all("poll")) poll += lines + "\n";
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
          .was_warned_of_network = form.flag("warned"),
          .ip_address = visit.ip_address(),
          .user_agent = text::truncate(
              text::clean_line(text::repair(visit.request.param("HTTP_USER_AGENT"))), 300)};
}

std::string fresh_post_path(const std::string& board, const PostKey& key) {
  return thread_path(board, key.thread) + "?new=" + key.post.str() + "#p" + key.post.str();
}

Reply redirect_to_post(const Visit& visit, const Board& board, const PostKey& key,
                       std::optional<PhraseKey> notice) {
  if (!visit.request.bearer_token().empty()) return redirect(fresh_post_path(board.name, key));
  return redirect_fresh(visit, post_path(board.name, key.thread, key.post), notice);
}

Reply submit_post(Visit& visit, const Member& member, const Board& board) {
  const actions::PostRequest request = post_request(visit);
  const auto [key, is_repeat] =
      actions::submit_post(visit.context(), member, board, request, visit.uploads);
  // Without a random value, the same text may have been meant as a second post.
  const auto notice =
      is_repeat && !request.once ? std::optional(PhraseKey("done.repeat")) : std::nullopt;
  if (key) return redirect_to_post(visit, board, *key, notice);
  if (notice) return redirect_fresh(visit, "/account/posts?done=pending", notice);
  return redirect_done("/account/posts", "done.pending");
}

// It needs no database, and tells nothing of a board that its reader may not read.
Reply show_post_form(Visit& visit) {
  const bool is_reply = visit.path.thread.has_value();
  Page page(visit, "write.html",
            is_reply ? visit.say("title.reply") : visit.say("title.new_thread"));
  page.set("ACTION", visit.request.path())
      .show(is_reply ? "REPLY" : "NEW_THREAD")
      .show("SIGNED_OUT", visit.was_refused(Code::kSignedOut))
      .show("HAS_SANCTION",
            visit.was_refused(Code::kWarned) || visit.was_refused(Code::kBannedHere))
      .show("WARNED", visit.was_refused(Code::kCompanyNetwork) || visit.form.flag("warned"))
      .show("AS_STAFF", visit.form.flag("staff"))
      .show("RETURNED")
      .show("HAD_FILES", visit.form.had_files());
  const auto directory = visit.worker.snapshot.directory();
  const Board* board = directory ? directory->find(visit.path.board) : nullptr;
  if (board != nullptr && access::may_read(snapshot_reader(visit), *board))
    fill_board(page, *board);
  return page.reply();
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
