#include <nlohmann/json.hpp>

#include "fcgi/account/login.h"
#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/pages/post.h"
#include "fcgi/pages/report.h"
#include "fcgi/pages/voting.h"
#include "lib/app/account/joining.h"
#include "lib/app/posting/reporting.h"

namespace breakroom::web::api {
namespace {

Reply done() {
  return {.status = 204};
}

}  // namespace

Reply submit_post(Call& call, const Member& member) {
  const auto post = actions::submit_post(call.context(), member, call.path.ref().board,
                                         post_request(call), call.uploads)
                        .post;
  if (!post) return json_reply({{"pending", true}}, 202);
  return json_reply({{"board", post->board.str()},
                     {"thread", post->thread.value()},
                     {"post", post->post.value()},
                     {"url", fresh_post_path(*post)}},
                    201);
}

Reply vote(Call& call, const Member& member) {
  actions::vote(call.context(), member, call.path.ref(), vote_request(call.form));
  return done();
}

Reply agree(Call& call, const Member& member) {
  return json_reply({{"agreed", actions::agree(call.context(), member, agreed_post(call)).count}});
}

Reply preview(Call& call, const Member& member) {
  const auto number = call.form.optional_number(Field::kThread, 1, std::numeric_limits<int>::max());
  const auto thread = number ? std::optional(ThreadNumber(*number)) : std::nullopt;
  return json_reply({{"html", actions::preview_post(call.context(), member, call.path.ref().board,
                                                    thread, call.form.text("text"))}});
}

Reply report(Call& call, const Member& member) {
  const PostRef post = PostRef::parse(call.form.text("post"));
  actions::report_post(call.context(), member, post, report_of(call.form));
  return done();
}

Reply join_by_invite(Call& call) {
  const accounts::Credentials made =
      actions::join_by_invite(call.context(), call.form.secret("invite"),
                              call.form.secret("password"))
          .credentials;
  call.reply_owner = made.account;
  return json_reply(
      {{"login", made.login.value().reveal()}, {"recovery_code", made.recovery_code.reveal()}});
}

Reply log_in(Call& call) {
  const auto [account, token] = actions::sign_in(call.context(), sign_in_request(call));
  if (!token) throw Refusal(Code::kBanned);
  call.reply_owner = account.id;
  return json_reply({{"token", token->reveal()}});
}

Reply log_out(Call& call) {
  sign_out(call);
  call.reply_owner.reset();
  return done();
}

}  // namespace breakroom::web::api
