// Changing a password, and the recovery code.
#include "fcgi/account/entrance.h"
#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/actions/security.h"

namespace breakroom::web {

Reply change_password(Visit& visit, const Member& member) {
  const Secret token = actions::change_password(
      visit.context(), member, visit.form.secret("password"), visit.form.secret("new_password"));
  return with_new_token(visit, redirect_done("/account", "done.password"), token);
}

Reply renew_recovery_code(Visit& visit, const Member& member) {
  const Secret code =
      actions::renew_recovery_code(visit.context(), member, visit.form.secret("password"));
  return show_once(visit, member.id(), {Shown::kRecoveryCode, {code}});
}

Reply show_recovery_form(Visit& visit) {
  return show_entrance(visit, Page(visit, "account/recover.html", visit.say("title.recover")));
}

Reply recover(Visit& visit) {
  const Form& form = visit.form;
  const auto [recovered, pass] = actions::recover_account(
      visit.context(), {form.secret("code"), form.secret("password"), form.flag("without_totp")});
  const accounts::Credentials& renewed = recovered.credentials;
  const Shown kind = recovered.lost_company ? Shown::kRecoveryWithoutCompany : Shown::kRecovery;
  return with_pass(
      visit, show_once(visit, renewed.account, {kind, {renewed.recovery_code}, renewed.login}),
      pass, std::nullopt);
}

}  // namespace breakroom::web
