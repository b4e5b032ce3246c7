// Changing a password, and the recovery code.
#include "fcgi/account/destination.h"
#include "fcgi/account/offers.h"
#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/app/account/security.h"

namespace breakroom::web {

Reply change_password(Call& call, const Member& member) {
  const Secret token =
      actions::change_password(call.context(), member, call.form.secret("password"),
                               sent_new_password(call, "new_password"));
  return with_new_token(call, redirect_done("/account", "done.password"), token);
}

Reply renew_recovery_code(Call& call, const Member& member) {
  const Secret code =
      actions::renew_recovery_code(call.context(), member, call.form.secret("password"));
  return show_once(call, member.id(), {Shown::kRecoveryCode, {code}});
}

Reply show_recovery_form(Call& call) {
  const Page page(call, "account/recover.html", call.say("title.recover"));
  offer_password(call, page);
  return show_entrance(call, page);
}

Reply recover(Call& call) {
  const Form& form = call.form;
  const auto [recovered, pass] = actions::recover_account(
      call.context(), {form.secret("code"), sent_new_password(call), form.flag("without_totp")});
  const accounts::Credentials& renewed = recovered.credentials;
  const Shown kind = recovered.lost_company ? Shown::kRecoveryWithoutCompany : Shown::kRecovery;
  const Secrets secrets{.kind = kind,
                        .codes = {renewed.recovery_code},
                        .login = renewed.login,
                        .password = accepted_password(call)};
  return with_pass(call, show_once(call, renewed.account, secrets), pass, std::nullopt);
}

}  // namespace breakroom::web
