#include "fcgi/pages/post.h"

#include <limits>

#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/once.h"
#include "fcgi/pages/look.h"
#include "fcgi/session.h"
#include "fcgi/step.h"
#include "fcgi/view/posts.h"
#include "fcgi/view/reader_style.h"
#include "lib/app/reading/forms.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

std::optional<actions::Delay> delay_of(const Form& form) {
  const std::string choice = text::trim(text::fold(form.text("delay")));
  const auto delay = enum_named<actions::Delay>(choice);
  if (!delay && !choice.empty()) throw Refusal(Code::kBadDelay);
  return delay;
}

// A ticked pay poll has a ready question. A poll cannot be changed later, so a form that leaves its
// kind in doubt is refused.
std::string number_question(const Call& call) {
  const Form& form = call.form;
  const auto is_filled = [&](const char* name) { return !text::is_blank(form.text(name)); };
  const bool is_ticked = form.flag("pay");
  const bool has_groups = is_filled("poll_groups");
  const bool has_question = is_filled("poll_number");
  if ((is_ticked || has_groups) && is_filled("poll")) throw Refusal(Code::kWhichPoll);
  if (has_groups && !is_ticked && !has_question) throw Refusal(Code::kWhichPoll);
  return is_ticked && !has_question ? call.say("write.poll_number_hint") : form.text("poll_number");
}

std::string form_action(const PathArgs& path) {
  return path.thread ? thread_path(path.board, *path.thread) : "/" + path.board + "/";
}

}  // namespace

actions::PostRequest post_request(const Call& call) {
  const Form& form = call.form;
  std::string poll;
  for (const std::string& lines : form.all("poll")) poll += lines + "\n";
  poll += form.text("poll_groups");
  actions::PostCheck check = post_check(form);
  if (!form.flag("warned")) check.ip_address = call.ip_address();
  actions::PostRequest request{
      .thread = call.path.thread,
      .title = form.text("title"),
      .text = form.text("text"),
      .poll = poll,
      .poll_number = number_question(call),
      .sage = form.flag("sage"),
      .badge = form.flag("badge"),
      .as_opener = form.flag("op"),
      .as_staff = form.flag("staff"),
      .spoiler = form.flag("spoiler"),
      .mute = form.flag("mute"),
      .delay = delay_of(form),
      .once = once_value(call),
      .last_seen = form.text("seen"),
      .ip_address = call.ip_address(),
      .user_agent = text::truncate(
          text::clean_line(text::repair(call.request.param("HTTP_USER_AGENT"))), 300),
      .check = check};
  if (form.flag("pay") && text::is_blank(request.title)) request.title = request.poll_number;
  add_files(call, request);
  return request;
}

actions::PostCheck post_check(const Form& form) {
  return {.reads_text = form.flag("check_name"),
          .consent = form.text("anyway"),
          .readers = form.all("readers"),
          .expects_poster_id = form.flag("poster_id")};
}

void fill_findings(const Call& call, Page& page) {
  if (!call.refusal || call.refusal->consent().empty()) return;
  const auto has = [&](Code code) {
    return std::ranges::count(call.refusal->causes(), code, &Refusal::code) > 0;
  };
  page.set("CONSENT", call.refusal->consent())
      .show("HAS_MAIL_HEADER", has(Code::kMailHeader))
      .show("HAS_LINK_CODE", has(Code::kLinkCode));
  page.put_refusal_at(page, "FINDINGS");
}

void remove_findings(Form& form) {
  for (const Code finding : actions::kRemovable) {
    if (std::ranges::count(form.all("remove"), name_of(finding)) == 0) continue;
    form.change([&](const std::string& name, std::string& value) {
      if (name == "title" || name == "text" || name.starts_with("poll") ||
          name.starts_with("description"))
        value = actions::without(finding, value);
    });
  }
}

std::string fresh_post_path(const PostRef& post) {
  return thread_path(post.board.str(), post.thread) + "?new=" + post.post.str() + "#p" +
         post.post.str();
}

Reply redirect_to_post(const Call& call, const PostRef& post, std::optional<PhraseKey> notice) {
  if (!call.request.bearer_token().empty()) return redirect(fresh_post_path(post));
  std::string path = post.path();
  // A shared device's history outlasts the sign-in. A notice is at the top, and a reply at the end.
  if (is_temporary_sign_in(call) && call.request.is_page_load())
    path = thread_path(post.board.str(), post.thread) +
           (notice || post.opens_thread() ? "" : "#write");
  return with_fresh_cookie(call, redirect(path), notice);
}

Reply submit_post(Call& call, const Member& member) {
  remove_findings(call.form);
  const bool only_looks = looks_first(call);
  update_stash(call, member);
  if (only_looks) {
    const std::string action = form_action(call.path);
    return show_step(call, action + (call.path.thread ? "/look" : "look"), call.form.fields());
  }
  const actions::PostRequest request = post_request(call);
  const auto [post, is_repeat] =
      actions::submit_post(call.context(), member, call.path.ref().board, request, call.uploads);
  // Without a random value, the same text may have been meant as a second post.
  const auto notice =
      is_repeat && !request.once ? std::optional(PhraseKey("done.repeat")) : std::nullopt;
  if (post) return redirect_to_post(call, *post, notice);
  if (notice) return with_fresh_cookie(call, redirect("/account/posts?done=pending"), notice);
  return redirect_done("/account/posts", "done.pending");
}

// It needs no database, and tells nothing of a board that its reader may not read.
Reply show_post_form(Call& call) {
  const bool is_reply = call.path.thread.has_value();
  Page page(call, "write.html", is_reply ? call.say("title.reply") : call.say("title.new_thread"));
  const bool has_stashed = !call.was_refused(Code::kFileNotKept) && fill_stashed(call.form, page);
  page.set("ACTION", form_action(call.path))
      .show(is_reply ? "REPLY" : "NEW_THREAD")
      .show("SIGNED_OUT", call.was_refused(Code::kSignedOut))
      .show("HAS_SANCTION", call.was_refused(Code::kWarned) || call.was_refused(Code::kBannedHere))
      .show("AS_STAFF", call.form.flag("staff"))
      .show("RETURNED")
      .show("HAD_FILES", call.form.had_files() && !has_stashed);
  fill_findings(call, page);
  const auto directory = call.worker.snapshot.directory();
  const Board* board = directory ? directory->find(call.path.board) : nullptr;
  std::vector<ThreadAddress> thread;
  if (board != nullptr && access::may_read(snapshot_reader(call), *board)) {
    fill_board(page, *board);
    if (is_reply) thread.push_back({board->id, board->name, *call.path.thread});
  }
  link_reader_style(call, page, thread);
  return page.reply();
}

Reply show_look(Call& call) {
  require_step(call);
  return show_post_form(call);
}

Reply show_reply_form(Call& call, const Member& member) {
  const PostNumber number(parse_id(call.form.text("to")).value_or(1));
  const auto [board, quoted] =
      call.query(reading::read_post_to_reply_to, member.as_reader(), call.path.ref(number));
  Page page(call, "write.html", call.say("title.reply"));
  fill_board(page, board);
  fill_post(call, page.add("QUOTED"), quoted, Setting::kList);
  link_reader_style(call, page, {quoted.address});
  page.set("ACTION", quoted.address.path())
      .show("REPLY")
      .fill("text", ">>" + number.str() + "\n")
      .fill("once", new_once_value());
  return page.reply();
}

Reply api::submit_post(Call& call, const Member& member) {
  remove_findings(call.form);
  const auto post = actions::submit_post(call.context(), member, call.path.ref().board,
                                         post_request(call), call.uploads)
                        .post;
  if (!post) return api::json_reply({{"pending", true}}, 202);
  return api::json_reply({{"board", post->board.str()},
                          {"thread", post->thread.value()},
                          {"post", post->post.value()},
                          {"url", fresh_post_path(*post)}},
                         201);
}

Reply api::preview(Call& call, const Member& member) {
  const auto number = call.form.optional_number(Field::kThread, 1, std::numeric_limits<int>::max());
  const auto thread = number ? std::optional(ThreadNumber(*number)) : std::nullopt;
  return api::json_reply(
      {{"html", actions::preview_post(call.context(), member, call.path.ref().board, thread,
                                      call.form.text("text"))}});
}

}  // namespace breakroom::web
