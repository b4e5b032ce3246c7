#include "fcgi/pages/post.h"

#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/page.h"
#include "lib/posting/polls.h"
#include "lib/posting/submit.h"
#include "lib/site/rate_limit.h"
#include "lib/text/text.h"

namespace breakroom::web {
namespace {

using Kind = Refusal::Kind;

std::int64_t delay_window(const std::string& typed) {
  const std::string choice = text::trim(text::fold(typed));
  if (choice.empty()) return 0;
  if (choice != "hour" && choice != "day") throw Refusal(Kind::kInvalid, "bad_delay");
  return choice == "hour" ? kHour : kDay;
}

posting::Draft draft_of(const Visit& visit) {
  const Form& form = visit.form;
  std::string poll;
  for (const std::string& lines : form.all("poll")) poll += lines + "\n";
  return {
      .thread = visit.path.thread,
      .title = form.text("title"),
      .text = form.text("text"),
      .poll = poll,
      .sage = form.flag("sage"),
      .badge = form.flag("badge"),
      .as_opener = form.flag("op"),
      .as_staff = form.flag("staff"),
      .spoiler = form.flag("spoiler"),
      .mute = form.flag("mute"),
      .delay_window = delay_window(form.text("delay")),
      .client = std::string(visit.request.param("REMOTE_ADDR")) + " " +
                text::truncate(
                    text::clean_line(text::repair(visit.request.param("HTTP_USER_AGENT"))), 300)};
}

}  // namespace

std::optional<PostKey> submit_form(Visit& visit) {
  const posting::Draft draft = draft_of(visit);
  if (draft.as_staff && !visit.staff().moderates(visit.board()))
    throw Refusal(Kind::kForbidden, "staff_only");
  if (!visit.account().has_posted && !visit.form.flag("warned") && is_watched(visit)) {
    throw Refusal(Kind::kConflict, "company_network");
  }
  return posting::submit(visit.site(), visit.account(), visit.board(), draft, visit.uploads);
}

void cast_vote(Visit& visit) {
  visit.write([&](db::Tx& tx) {
    posting::vote(visit.site(), tx, visit.account(), visit.board(), visit.path.thread.value_or(0),
                  visit.form.text("option"));
  });
}

std::string fresh_post_path(const std::string& board, const PostKey& key) {
  const std::string number = std::to_string(key.post);
  return thread_path(board, key.thread) + "?new=" + number + "#p" + number;
}

Reply submit_post(Visit& visit) {
  const auto key = submit_form(visit);
  return key ? redirect(fresh_post_path(visit.board().name, *key))
             : redirect_done("/account/posts", "pending");
}

// It needs no database, and tells nothing of the board.
Reply show_post_form(Visit& visit) {
  const std::string code = visit.refusal ? visit.refusal->code() : "";
  Page page(visit, "write.html", visit.say(visit.path.thread ? "title.reply" : "title.new_thread"));
  page.set("ACTION", visit.request.path()).show(visit.path.thread ? "REPLY" : "NEW_THREAD");
  page.show("SIGNED_OUT", code == "signed_out")
      .show("HAS_SANCTION", code == "warned" || code == "banned_here");
  page.show("WARNED", code == "company_network" || visit.form.flag("warned"));
  page.show("AS_STAFF", visit.form.flag("staff"))
      .show("RETURNED")
      .show("HAD_FILES", visit.form.had_files());
  return page.reply();
}

Reply vote(Visit& visit) {
  cast_vote(visit);
  return redirect(
      fresh_post_path(visit.board().name, {.thread = visit.path.thread.value_or(0), .post = 1}));
}

}  // namespace breakroom::web
