#include "fcgi/account/login.h"

#include "fcgi/account/sanctions.h"
#include "fcgi/account/welcome.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"

namespace breakroom::web {

Arrival authenticate(Visit& visit) {
  const Form& form = visit.form;
  Arrival arrival{accounts::authenticate(visit.site(), form.secret("login"),
                                         form.secret("password"), form.secret("totp"))};
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  arrival.is_banned = accounts::standing_of(tx, arrival.account, 0).banned;
  return arrival;
}

void revoke_own_token(Visit& visit) {
  if (const auto& token = visit.token()) {
    visit.write([&](db::Tx& tx) { accounts::revoke_token(visit.site(), tx, *token); });
  }
}

Reply show_login_form(Visit& visit) {
  Page page(visit, "account/login.html", visit.say("title.login"));
  page.show("NEEDS_TOTP", visit.refusal && visit.refusal->code().find("totp") != std::string::npos);
  return show_entrance(visit, page);
}

Reply log_in(Visit& visit) {
  const Arrival arrival = authenticate(visit);
  if (!arrival.is_banned)
    return signed_in(visit, redirect(local_path(visit.form.text("next"), "/boards")),
                     arrival.account);
  Page page(visit, "account/banned.html", visit.say("title.banned"));
  visit.write([&](db::Tx& tx) { fill_own_sanctions(visit, page, tx, arrival.account.id); });
  return page.reply(403);
}

Reply log_out(Visit& visit) {
  revoke_own_token(visit);
  return signed_out(visit, redirect_done("/login", "signed_out"));
}

Reply log_out_everywhere(Visit& visit) {
  visit.write(
      [&](db::Tx& tx) { accounts::revoke_all_tokens(visit.site(), tx, visit.account().id); });
  return signed_out(visit, redirect_done("/login", "signed_out"));
}

}  // namespace breakroom::web
