// Proving a mailbox: to sign up, to reset a password, or to renew an account's company.
#include "fcgi/account/destination.h"
#include "fcgi/account/entrance.h"
#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"

namespace breakroom::web {
namespace {

Email email_of(const Visit& visit) {
  return Email::parse(visit.form.text("email"));
}

actions::ProofRequest proof_of(const Visit& visit) {
  return {email_of(visit), visit.form.secret("code"), visit.form.secret("password"),
          visit.ip_address()};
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
  if (visit.request.path().starts_with("/account/")) {
    page.set("HERE", "/account/prove/confirm").show("RENEWS");
  } else {
    page.set("HERE", leading_to("/signup/confirm", destination(visit))).show("JOINS");
  }
  return show_entrance(visit, page);
}

Reply send_signup_code(Visit& visit) {
  actions::send_code(visit.context(), email_of(visit), visit.ip_address(), visit.phrases());
  return show_confirm_form(visit);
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
