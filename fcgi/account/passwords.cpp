// Changing a password, and the recovery code.
#include "fcgi/account/welcome.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/actions/security.h"

namespace breakroom::web {

Reply change_password(Visit& visit, const Member& member) {
  const Secret token = actions::change_password(
      visit.context(), member, visit.form.secret("password"), visit.form.secret("new_password"));
  return signed_in(visit, redirect_done("/account", "done.password"), token);
}

Reply renew_recovery_code(Visit& visit, const Member& member) {
  const Secret code =
      actions::renew_recovery_code(visit.context(), member, visit.form.secret("password"));
  return show_credentials(visit, {member.id(), std::nullopt, code}, After::kNewCode);
}

Reply show_recovery_form(Visit& visit) {
  return show_entrance(visit, Page(visit, "account/recover.html", visit.say("title.recover")));
}

Reply recover(Visit& visit) {
  const accounts::Credentials renewed = actions::recover_account(
      visit.context(), visit.form.secret("code"), visit.form.secret("password"));
  return show_credentials(visit, renewed, After::kRecovery);
}

}  // namespace breakroom::web
