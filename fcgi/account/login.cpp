#include "fcgi/account/login.h"

#include "fcgi/account/sanctions.h"
#include "fcgi/account/welcome.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"

namespace breakroom::web {

actions::SignInRequest sign_in_request(const Form& form) {
  return {form.secret("login"), form.secret("password"), form.secret("totp")};
}

void sign_out(const Visit& visit) {
  if (const auto token = presented_token(visit)) actions::sign_out(visit.context(), *token);
}

Reply show_login_form(Visit& visit) {
  Page page(visit, "account/login.html", visit.say("title.login"));
  page.show("NEEDS_TOTP",
            visit.was_refused(Code::kTotpNeeded) || visit.was_refused(Code::kWrongTotp));
  return show_entrance(visit, page);
}

Reply log_in(Visit& visit) {
  const auto [account, token] = actions::sign_in(visit.context(), sign_in_request(visit.form));
  if (token)
    return signed_in(visit, redirect(local_path(visit.form.text("next"), "/boards")), *token);
  Page page(visit, "account/banned.html", visit.say("title.banned"));
  fill_own_sanctions(visit, page, account);
  return page.reply(403);
}

Reply log_out(Visit& visit) {
  sign_out(visit);
  return signed_out(visit, redirect_done("/login", "done.signed_out"));
}

Reply log_out_everywhere(Visit& visit, const Member& member) {
  actions::sign_out_everywhere(visit.context(), member);
  return signed_out(visit, redirect_done("/login", "done.signed_out"));
}

}  // namespace breakroom::web
