// Proving a mailbox: to sign up, to reset a password, or to renew an account's company.
#include "fcgi/account/destination.h"
#include "fcgi/account/entrance.h"
#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/step.h"

namespace breakroom::web {
namespace {

Email email_of(const Visit& visit) {
  return Email::parse(visit.form.text("email"));
}

actions::ProofRequest proof_of(const Visit& visit) {
  return {email_of(visit), visit.form.secret("code"), visit.form.secret("password"),
          visit.ip_address()};
}

bool renews(const Visit& visit) {
  return visit.request.path().starts_with("/account/");
}

std::string confirm_path(const Visit& visit) {
  return renews(visit) ? "/account/prove/confirm" : "/signup/confirm";
}

}  // namespace

Reply show_signup_form(Visit& visit) {
  Page page(visit, "account/signup.html", visit.say("title.signup"));
  page.set("HERE", leading_to("/signup", destination(visit)));
  if (visit.was_refused(Code::kUnlistedDomain))
    page.set_if_any("UNLISTED", email_of(visit).domain().display());
  return show_entrance(visit, page);
}

Reply show_confirm_form(Visit& visit) {
  Page page(visit, "account/confirm.html", visit.say("title.confirm"));
  page.show(renews(visit) ? "RENEWS" : "JOINS");
  if (!visit.is_step) page.set("HERE", leading_to(confirm_path(visit), destination(visit)));
  return show_entrance(visit, page);
}

Reply send_signup_code(Visit& visit) {
  actions::send_code(visit.context(), email_of(visit), visit.ip_address(), visit.phrases());
  return redirect_to_step(visit, confirm_path(visit), visit.form.fields({"email", "next"}));
}

Reply confirm_signup(Visit& visit) {
  return show_new_account(visit, actions::sign_up(visit.context(), proof_of(visit)));
}

Reply confirm_proof(Visit& visit, const Member& member) {
  const Secret token = actions::prove_mailbox(visit.context(), member, proof_of(visit));
  return with_new_token(visit, redirect_done("/account", "done.proven"), token);
}

Reply request_domain(Visit& visit) {
  actions::request_domain(visit.context(), Domain::parse(visit.form.text("domain")));
  return redirect_done("/signup", "done.domain_requested");
}

}  // namespace breakroom::web
