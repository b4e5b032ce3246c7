// Changing a password, and the recovery code.
#include "fcgi/account/welcome.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"

namespace breakroom::web {

Reply change_password(Visit& visit) {
  const accounts::Account& account = visit.account();
  accounts::confirm_password(visit.site(), account, visit.form.secret("password"));
  return renewed(visit, redirect_done("/account", "password"), [&](db::Tx& tx) {
    accounts::set_password(visit.site(), tx, account.id, visit.form.secret("new_password"));
  });
}

Reply renew_recovery_code(Visit& visit) {
  accounts::confirm_password(visit.site(), visit.account(), visit.form.secret("password"));
  accounts::Welcome welcome;
  visit.write([&](db::Tx& tx) {
    welcome.recovery_code = accounts::new_recovery_code(visit.site(), tx, visit.account().id);
  });
  return show_welcome(visit, welcome, Occasion::kNewCode);
}

Reply show_recovery_form(Visit& visit) {
  return show_entrance(visit, Page(visit, "account/recover.html", visit.say("title.recover")));
}

// It signs nobody in, so that a ban and a second factor still stand in the way.
Reply recover(Visit& visit) {
  accounts::Welcome welcome;
  visit.write([&](db::Tx& tx) {
    welcome = accounts::recover(visit.site(), tx, visit.form.secret("code"),
                                visit.form.secret("password"));
  });
  return show_welcome(visit, welcome, Occasion::kRecovered);
}

}  // namespace breakroom::web
