// Proving a mailbox: to sign up, to reset a password, or to renew an account's company.
#include "lib/accounts/signup.h"

#include "fcgi/account/welcome.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/accounts/companies.h"

namespace breakroom::web {
namespace {

Email email_of(const Visit& visit) {
  return Email::parse(visit.form.text("email"));
}

}  // namespace

Reply show_signup_form(Visit& visit) {
  Page page(visit, "account/signup.html", visit.say("title.signup"));
  if (visit.refusal && visit.refusal->code() == "unlisted_domain")
    page.offer("UNLISTED", email_of(visit).domain().display());
  return show_entrance(visit, page);
}

Reply show_confirm_form(Visit& visit) {
  Page page(visit, "account/confirm.html", visit.say("title.confirm"));
  page.show(visit.request.path().starts_with("/account/") ? "RENEWS" : "JOINS");
  return show_entrance(visit, page);
}

Reply send_signup_code(Visit& visit) {
  const Email email = email_of(visit);
  visit.write([&](db::Tx& tx) {
    accounts::send_code(visit.site(), tx, email, visit.preferences.language.phrases);
  });
  return show_confirm_form(visit);
}

Reply confirm_signup(Visit& visit) {
  const accounts::Welcome welcome = accounts::sign_up(
      visit.site(), email_of(visit), visit.form.secret("code"), visit.form.secret("password"));
  return signed_in(visit, show_welcome(visit, welcome, Occasion::kJoined), welcome.account_id);
}

Reply confirm_proof(Visit& visit) {
  accounts::confirm_password(visit.site(), visit.account(), visit.form.secret("password"));
  return signed_in(visit, redirect_done("/account", "proven"),
                   accounts::prove_again(visit.site(), visit.account(), email_of(visit),
                                         visit.form.secret("code")));
}

Reply request_domain(Visit& visit) {
  const Domain domain = Domain::parse(visit.form.text("domain"));
  visit.write([&](db::Tx& tx) { accounts::request_domain(visit.site(), tx, domain); });
  return redirect_done("/signup", "domain_requested");
}

}  // namespace breakroom::web
