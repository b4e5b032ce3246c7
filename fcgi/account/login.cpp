#include "fcgi/account/login.h"

#include "fcgi/account/banned.h"
#include "fcgi/account/entrance.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"

namespace breakroom::web {

Reply with_sign_in_pass(const Visit& visit, Reply reply, const Secret& pass) {
  return with_cookie(visit, std::move(reply), {"pass", pass.reveal(), std::nullopt, "/login"});
}

actions::SignInRequest sign_in_request(const Visit& visit) {
  const Form& form = visit.form;
  return {form.secret("login"), form.secret("password"), form.secret("totp"),
          Secret(std::string(visit.request.cookie("pass")))};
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
  const auto [account, token] = actions::sign_in(visit.context(), sign_in_request(visit));
  if (!token) return show_ban(visit, account);
  Reply reply = signed_in(visit, redirect(local_path(visit.form.text("next"), "/boards")), *token);
  if (visit.request.cookie("pass").empty()) return reply;
  return with_cookie(visit, std::move(reply), {"pass", "", Seconds(0), "/login"});
}

// The script asks before it shows what it has stored.
Reply show_session(Visit& visit) {
  if (!find_viewer(visit).reader) return {R"({"signed_in":false})", kJson};
  return with_sign_in_name(visit, {R"({"signed_in":true})", kJson});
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
