// An account's own posts, and the replies to them.
#include "fcgi/view/posts.h"

#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/view/header.h"
#include "fcgi/view/list_page.h"
#include "fcgi/view/polls.h"
#include "fcgi/view/reader_style.h"
#include "lib/app/account/erasure.h"
#include "lib/app/posting/editing.h"
#include "lib/app/posting/pending.h"
#include "lib/app/reading/own_posts.h"

namespace breakroom::web {
namespace {

BREAKROOM_NAMED_ENUM(OwnPostAct, kDelete, kUnlink, kUnlinkAll, kWithdraw)

// Fills parts/own_content.html, but for the text.
void fill_attached(const Call& call, const View& view, const std::vector<media::File>& files,
                   const std::vector<std::string>& poll) {
  fill_files(call, view, "", files, Setting::kOwn);
  for (const std::string& option : poll) view.add("OPTIONS").set("TEXT", option);
}

void fill_pending(const Call& call, const View& view, const reading::OwnPending& pending) {
  const posts::NewPost& post = pending.post;
  fill_attached(call, view, pending.files, post.content.poll);
  name_board(call, view, pending.address.board);
  view.set("ID", pending.id)
      .set_if_any("THREAD", post.thread ? or_number(call, "", pending.address.thread) : "")
      .set_if_any("EDITS", post.edited ? post.edited->str() : "")
      .show("MAY_EDIT", !pending.failure && !pending.awaits_review())
      .set_if_any("TITLE", post.content.title)
      .set("SOURCE", post.content.source);
  if (pending.failure) {
    view.set_if_any("FAILURE", call.say("own.failure", {{"cause", *pending.failure}}));
  } else if (pending.held) {
    view.show("HELD");
  } else {
    view.set_time("DUE", pending.due).show("DUE");
  }
}

}  // namespace

Reply show_own_posts(Call& call, const Member& member) {
  Page page(call, "account/posts.html", call.say("title.own_posts"));
  fill_probation(call, page, member);
  const auto [paging, own] = call.query(reading::read_own_page, member.key, wanted_page(call));
  std::vector<reading::OwnPending> waiting;
  if (paging.number == 1) waiting = call.query(reading::read_own_pending, member.key);
  for (const auto& pending : waiting) fill_pending(call, page.add("PENDING"), pending);
  std::vector<PostId> ids;
  std::ranges::transform(own, std::back_inserter(ids), &reading::OwnPost::id);
  const std::vector<PostId> editable = call.query(actions::those_editable, member, ids);
  for (const reading::OwnPost& post : own) {
    const View view = page.add("POSTS");
    fill_attached(call, view, post.files, post.poll);
    fill_response(call, view, post.response);
    name_board(call, view, post.address.board);
    view.set("THREAD_PATH", post.address.path())
        .set("THREAD", or_number(call, "", post.address.thread))
        .set("NUMBER", post.id.number)
        .set("REF", post.address.ref(post.id.number).str())
        .set_if_any("TITLE", post.title)
        .set("SOURCE", post.source)
        .set_if_any("DELETION_REASON", post.deletion_reason)
        .set_time("TIME", post.time)
        .show("MAY_EDIT", std::ranges::count(editable, post.id) > 0)
        .show("HIDDEN", !post.shows);
  }
  page.show(own.empty() && waiting.empty() ? "EMPTY" : "HAS_POSTS");
  fill_paging(page, "/account/posts", paging);
  return page.reply();
}

Reply change_own_posts(Call& call, const Member& member) {
  const Form& form = call.form;
  switch (form.act<OwnPostAct>()) {
    case OwnPostAct::kDelete:
      actions::delete_own_post(call.context(), member, PostRef::parse(form.text("post")));
      return redirect_to_list(call, "/account/posts", "done.delete");
    case OwnPostAct::kUnlink:
      actions::unlink_own_post(call.context(), member, PostRef::parse(form.text("post")));
      return redirect_to_list(call, "/account/posts", "done.unlink");
    case OwnPostAct::kUnlinkAll:
      actions::unlink_all_posts(call.context(), member);
      return redirect_done("/account/posts", "done.unlink_all");
    case OwnPostAct::kWithdraw:
      break;
  }
  const auto id = form.id<PendingId>();
  actions::withdraw_pending_post(call.context(), member, id, Consent(form));
  return redirect_done("/account/posts", "done.withdraw");
}

Reply show_own_file(Call& call, const Member& member) {
  const std::string& name = call.path.name;
  const files::Path path = call.look_up(reading::folder_of_own_file, member.key, name) / name;
  if (!files::version(call.config.paths.media / path)) throw not_found();
  return pass_to("/_files/" + path.string()).with("Cache-Control", "private, no-store");
}

Reply show_replies(Call& call, const Member& member) {
  Page page(call, "account/replies.html", call.say("title.replies"));
  const auto [paging, replies] = call.query(reading::read_replies_to, member, wanted_page(call));
  std::vector<ThreadAddress> shown;
  for (const reading::Post& post : replies) {
    shown.push_back(post.address);
    const View view = page.add("POSTS");
    name_board(call, view, post.address.board);
    view.set("THREAD_NAME", or_number(call, post.thread_title, post.address.thread));
    fill_post(call, view, post, Setting::kList);
  }
  link_reader_style(call, page, shown);
  page.show("EMPTY", replies.empty());
  fill_paging(page, "/account/replies", paging);
  Reply reply = page.reply();
  reply.padding = kPaddingOfNews;
  return reply;
}

}  // namespace breakroom::web
