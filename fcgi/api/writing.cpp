#include <nlohmann/json.hpp>

#include "fcgi/account/login.h"
#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/pages/post.h"
#include "fcgi/pages/report.h"
#include "fcgi/pages/voting.h"
#include "lib/actions/joining.h"
#include "lib/actions/reporting.h"

namespace breakroom::web::api {
namespace {

Reply done() {
  return {.status = 204};
}

}  // namespace

Reply submit_post(Visit& visit, const Member& member, const Board& board) {
  const auto key =
      actions::submit_post(visit.context(), member, board, post_request(visit), visit.uploads).key;
  if (!key) return json_reply({{"pending", true}}, 202);
  return json_reply({{"board", board.name},
                     {"thread", key->thread.value()},
                     {"post", key->post.value()},
                     {"url", fresh_post_path(board.name, key->thread, key->post)}},
                    201);
}

Reply vote(Visit& visit, const Member& member, const Board& board) {
  actions::vote(visit.context(), member, board, visit.path.thread.value(),
                vote_request(visit.form));
  return done();
}

Reply agree(Visit& visit, const Member& member, const Board& board) {
  return json_reply(
      {{"agreed", actions::agree(visit.context(), member, board, visit.path.thread.value(),
                                 agreed_post(visit.form))}});
}

Reply preview(Visit& visit, const Member& member, const Board& board) {
  const auto number =
      visit.form.optional_number(Field::kThread, 1, std::numeric_limits<int>::max());
  const auto thread = number ? std::optional(ThreadId(*number)) : std::nullopt;
  return json_reply({{"html", actions::preview_post(visit.context(), member, board, thread,
                                                    visit.form.text("text"))}});
}

Reply report(Visit& visit, const Member& member) {
  const PostRef post = PostRef::parse(visit.form.text("post"));
  actions::report_post(visit.context(), member, post, report_of(visit.form));
  return done();
}

Reply join_by_invite(Visit& visit) {
  const accounts::Credentials made =
      actions::join_by_invite(visit.context(), visit.form.secret("invite"),
                              visit.form.secret("password"))
          .credentials;
  visit.answer_owner = made.account;
  return json_reply(
      {{"login", made.login.value().reveal()}, {"recovery_code", made.recovery_code.reveal()}});
}

Reply log_in(Visit& visit) {
  const auto [account, token] = actions::sign_in(visit.context(), sign_in_request(visit));
  if (!token) throw Refusal(Code::kBanned);
  visit.answer_owner = account.id;
  return json_reply({{"token", token->reveal()}});
}

Reply log_out(Visit& visit) {
  sign_out(visit);
  visit.answer_owner.reset();
  return done();
}

}  // namespace breakroom::web::api
