// What an author can do to one post. It is named in a form's body and never in an address, which
// would tell a browser's history or a proxy's log whose post it is.
#include <nlohmann/json.hpp>

#include "fcgi/handlers.h"
#include "fcgi/pages/post.h"
#include "fcgi/step.h"
#include "fcgi/view/posts.h"
#include "lib/app/account/erasure.h"
#include "lib/app/posting/editing.h"
#include "lib/app/posting/pending.h"
#include "lib/app/posting/pinning.h"

namespace breakroom::web {
namespace {

actions::OwnPostName own_post_name(const Form& form) {
  if (!form.text("id").empty()) return form.id<PendingId>();
  return PostRef::parse(form.text("post"));
}

actions::EditRequest edit_request(Form& form) {
  remove_findings(form);
  const auto if_sent = [&](const char* name) {
    return form.all(name).empty() ? std::nullopt : std::optional(form.text(name));
  };
  return {own_post_name(form), if_sent("title"), if_sent("text"), post_check(form)};
}

PostRef change_pin(const Call& call, const Member& member, const std::string& reply, bool pins) {
  return actions::pin_reply(call.context(), member,
                            {PostRef::parse(reply), pins, Consent::of_anyone(call.form)});
}

// It has no notice, since that would be in a cookie that names the opener.
Reply pin_from_page(const Call& call, const Member& member) {
  const bool pins = call.form.has("pin");
  PostRef opener = change_pin(call, member, call.form.text(pins ? "pin" : "unpin"), pins);
  opener.post = kOpeningPost;
  return redirect_to_post(call, opener);
}

}  // namespace

Reply show_own_post(Call& call, const Member& member) {
  const Form& form = call.form;
  const actions::OwnPostName name = own_post_name(form);
  const actions::EditablePost post = actions::read_own_post(call.context(), member, name);
  const auto* ref = std::get_if<PostRef>(&name);
  const bool was_typed = form.text("act") == "edit";
  Page page(call, "account/post.html", call.say("title.own_post"));
  if (ref != nullptr) {
    // A text's quotes are read at the address that comes with it.
    const PostRef at = was_typed ? *ref : call.look_up(access::require_place, *ref).ref();
    page.set_if_any("REF", at.str()).set("RETURN", at.path());
  } else {
    page.set_if_any("ID", std::get<PendingId>(name).str()).set("RETURN", "/account/posts");
  }
  page.set_if_any("TITLE", post.content.title)
      .set("SOURCE", post.content.source)
      .set("NEW_TITLE", was_typed ? form.text("title") : post.content.title)
      .set("NEW_TEXT", was_typed ? form.text("text") : post.content.source)
      .show("OPENS_THREAD", post.opens_thread)
      .show(post.obstacle ? "FIXED" : "EDITABLE")
      .show("WAS_TYPED", was_typed);
  if (!post.obstacle) fill_findings(call, page);
  if (post.obstacle && !call.was_refused(*post.obstacle))
    page.set_if_any("OBSTACLE", call.phrases().say(Refusal(*post.obstacle)));
  fill_files(call, page, "", post.files, Setting::kOwn);
  for (const std::string& option : post.content.poll) page.add("OPTIONS").set("TEXT", option);
  return page.reply();
}

Reply show_own_post_step(Call& call, const Member& member) {
  return call.is_step ? show_own_post(call, member) : show_own_posts(call, member);
}

Reply edit_own_post(Call& call, const Member& member) {
  if (call.form.has("pin") || call.form.has("unpin")) return pin_from_page(call, member);
  if (call.form.text("act") != "edit")
    return show_step(call, "/account/post", call.form.fields({"post", "id"}));
  const actions::EditRequest request = edit_request(call.form);
  const bool is_held = actions::edit_post(call.context(), member, request).is_held;
  const auto* ref = std::get_if<PostRef>(&request.post);
  if (ref == nullptr) return redirect_done("/account/posts", "done.saved");
  if (is_held) return redirect_done("/account/posts", "done.edit_held");
  return redirect_to_post(call, call.look_up(access::require_place, *ref).ref());
}

Reply api::edit_post(Call& call, const Member& member) {
  const bool is_held = actions::edit_post(call.context(), member, edit_request(call.form)).is_held;
  return json_reply({{"held", is_held}}, is_held ? 202 : 200);
}

Reply api::delete_post(Call& call, const Member& member) {
  const actions::OwnPostName name = own_post_name(call.form);
  if (const auto* ref = std::get_if<PostRef>(&name)) {
    actions::delete_own_post(call.context(), member, *ref);
  } else {
    actions::withdraw_pending_post(call.context(), member, std::get<PendingId>(name));
  }
  return {.status = 204};
}

Reply api::pin_reply(Call& call, const Member& member) {
  change_pin(call, member, call.form.text("post"), call.request.path().ends_with("/pin"));
  return {.status = 204};
}

Reply api::list_pending_posts(Call& call, const Member& member) {
  Json list = Json::array();
  for (const posts::PendingPost& pending : call.query(posts::pending_of, member.key)) {
    const posts::NewPost& post = pending.post;
    const char* state = pending.held ? "held" : "delayed";
    list.push_back({{"id", pending.id.str()},
                    {"board", pending.address.board},
                    {"thread", post.thread ? Json(pending.address.thread.value()) : Json()},
                    {"edits", post.edited ? Json(post.edited->value()) : Json()},
                    {"title", post.content.title},
                    {"text", post.content.source},
                    {"due", pending.due},
                    {"state", pending.failure ? "failed" : state}});
  }
  return json_reply({{"posts", list}});
}

}  // namespace breakroom::web
