#include "lib/app/posting/voting.h"
#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/once.h"
#include "fcgi/pages/post.h"
#include "fcgi/session.h"
#include "lib/moderation/access/place.h"

namespace breakroom::web {
namespace {

actions::VoteRequest vote_request(const Form& form) {
  return {form.text("option"), form.text("number"), form.text("group")};
}

// Reads the post from the body, where a vote is too, since a proxy may log the address.
PostRef agreed_post(const Call& call) {
  const auto number = parse_id(call.form.text("to"));
  if (!number) throw Refusal(Code::kNoSuchPost);
  return call.path.ref(PostNumber(*number));
}

}  // namespace

Reply vote(Call& call, const Member& member) {
  const PostRef thread =
      call.look_up(access::readable_place, member.as_reader(), call.path.ref()).ref();
  // Only the script gives a poll's form a random value, and it shows a notice of its own.
  const bool has_value = once_value(call).has_value();
  try {
    actions::vote(call.context(), member, thread, vote_request(call.form));
  } catch (const Refusal& refusal) {
    // Without that value, a cached page's form asks for this reply to a repeat.
    if (refusal.code() != Code::kAlreadyVoted || has_value || !call.form.flag("cached")) throw;
    return redirect_to_post(call, thread, PhraseKey("done.voted_before"));
  }
  return redirect_to_post(call, thread,
                          has_value ? std::nullopt : std::optional(PhraseKey("done.voted")));
}

Reply agree(Call& call, const Member& member) {
  return redirect_to_post(call, actions::agree(call.context(), member, agreed_post(call)).post,
                          PhraseKey("done.agreed"));
}

Reply api::vote(Call& call, const Member& member) {
  actions::vote(call.context(), member, call.path.ref(), vote_request(call.form));
  return {.status = 204};
}

Reply api::agree(Call& call, const Member& member) {
  return api::json_reply(
      {{"agreed", actions::agree(call.context(), member, agreed_post(call)).count}});
}

// It has one size either way, since a proxy sees sizes.
Reply api::show_vote(Call& call, const Viewer& viewer, const Board& /*board*/) {
  const auto token = presented_keyed_token(call);
  const bool has_voted =
      viewer.reader && token &&
      call.look_up(actions::has_voted, *viewer.reader, token->key, call.path.ref());
  return {has_voted ? R"({"voted": true})" : R"({"voted":false})", kJson};
}

}  // namespace breakroom::web
