#include "fcgi/pages/post.h"

#include "fcgi/handlers.h"
#include "fcgi/once.h"
#include "fcgi/pages/look.h"
#include "fcgi/session.h"
#include "fcgi/view/posts.h"
#include "fcgi/view/refusals.h"
#include "lib/access/writing.h"
#include "lib/crypto/digest.h"
#include "lib/text/text.h"

namespace breakroom::web {
namespace {

std::optional<actions::Delay> delay_of(const Form& form) {
  const std::string choice = text::trim(text::fold(form.text("delay")));
  const auto delay = enum_named<actions::Delay>(choice);
  if (!delay && !choice.empty()) throw Refusal(Code::kBadDelay);
  return delay;
}

std::string digest_of_wording(const Form& form) {
  std::string wording;
  for (const char* field : {"title", "text", "poll", "poll_number"})
    wording.append(form.text(field)).append("\n");
  return crypto::sha256(wording);
}

// It needs no database, and tells nothing of a board that its reader may not read.
Reply post_form_page(Visit& visit, const StashedFiles& stashed) {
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
      .set_if_any("NAME_SEEN", name_seen(visit))
      .show("HAD_FILES", visit.form.had_files() && visit.refusal && stashed.is_empty());
  if (!visit.was_refused(Code::kFileNotKept)) stashed.fill(page);
  const auto directory = visit.worker.snapshot.directory();
  const Board* board = directory ? directory->find(visit.path.board) : nullptr;
  if (board != nullptr && access::may_read(snapshot_reader(visit), *board))
    fill_board(page, *board);
  return page.reply();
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
              text::clean_line(text::repair(visit.request.param("HTTP_USER_AGENT"))), 300),
          .warns_of_own_name = warns_of_own_name(form),
          .retouches = retouches_of_uploads(visit)};
}

bool warns_of_own_name(const Form& form) {
  return form.flag("check_name") && form.text("name_seen") != digest_of_wording(form);
}

std::string name_seen(const Visit& visit) {
  return visit.was_refused(Code::kOwnName) ? digest_of_wording(visit.form)
                                           : visit.form.text("name_seen");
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
  StashedFiles stashed(visit.form);
  const bool is_marked = visit.form.flag("look") || !stashed.is_empty();
  const bool only_looks = is_marked && (!visit.uploads.empty() || visit.form.flag("again"));
  try {
    if (is_marked) stashed.update(visit, member, board);
  } catch (const Refusal& refusal) {
    // The files before the refused one are in no field of the form yet.
    visit.refusal = refusal;
    return refused(visit, [&] { return post_form_page(visit, stashed); });
  }
  if (only_looks) return post_form_page(visit, stashed);

  actions::PostRequest request = post_request(visit);
  stashed.add_to(request);
  const auto [key, is_repeat] =
      actions::submit_post(visit.context(), member, board, request, visit.uploads);
  // Without a random value, the same text may have been meant as a second post.
  const auto notice =
      is_repeat && !request.once ? std::optional(PhraseKey("done.repeat")) : std::nullopt;
  if (key) return redirect_to_post(visit, board, *key, notice);
  if (notice) return redirect_fresh(visit, "/account/posts?done=pending", notice);
  return redirect_done("/account/posts", "done.pending");
}

Reply show_post_form(Visit& visit) {
  return post_form_page(visit, StashedFiles(visit.form));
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
