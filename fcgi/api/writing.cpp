#include <nlohmann/json.hpp>

#include "fcgi/account/login.h"
#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/pages/post.h"
#include "fcgi/pages/report.h"
#include "lib/boards/quotes.h"
#include "lib/posting/submit.h"

namespace breakroom::web::api {
namespace {

Reply done() {
  return {.status = 204};
}

}  // namespace

Reply submit_post(Visit& visit) {
  const auto key = submit_form(visit);
  if (!key) return json_reply({{"pending", true}}, 202);
  const std::string& board = visit.board().name;
  return json_reply({{"board", board},
                     {"thread", key->thread},
                     {"post", key->post},
                     {"url", fresh_post_path(board, *key)}},
                    201);
}

Reply vote(Visit& visit) {
  cast_vote(visit);
  return done();
}

Reply preview(Visit& visit) {
  const std::string source = posting::checked_source(visit.form.text("text"));
  const int thread =
      visit.form.optional_number("thread", 1, std::numeric_limits<int>::max()).value_or(0);
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  return json_reply({{"html", boards::render_source(tx, visit.board(), thread, source).html}});
}

Reply report(Visit& visit) {
  file_report(visit);
  return done();
}

Reply redeem_invite(Visit& visit) {
  const accounts::Welcome welcome = join_by_invite(visit);
  return json_reply(
      {{"login", welcome.login.reveal()}, {"recovery_code", welcome.recovery_code.reveal()}});
}

Reply log_in(Visit& visit) {
  const Arrival arrival = authenticate(visit);
  if (arrival.is_banned) throw Refusal(Refusal::Kind::kForbidden, "banned");
  return json_reply({{"token", accounts::issue_token(visit.site(), arrival.account).reveal()}});
}

Reply log_out(Visit& visit) {
  revoke_own_token(visit);
  return done();
}

}  // namespace breakroom::web::api
