// Proving a mailbox: to sign up, to reset a password, or to renew an account's company.
#include "fcgi/account/destination.h"
#include "fcgi/account/offers.h"
#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/step.h"

namespace breakroom::web {
namespace {

Email email_of(const Call& call) {
  return Email::parse(call.form.text("email"));
}

actions::ProofRequest proof_of(const Call& call, const Secret& password) {
  return {email_of(call), call.form.secret("code"), password, call.ip_address()};
}

bool renews(const Call& call) {
  return call.request.path().starts_with("/account/");
}

std::string confirm_path(const Call& call) {
  return renews(call) ? "/account/prove/confirm" : "/signup/confirm";
}

}  // namespace

Reply show_signup_form(Call& call) {
  Page page(call, "account/signup.html", call.say("title.signup"));
  page.set("HERE", leading_to("/signup", destination(call)));
  if (call.was_refused(Code::kUnlistedDomain))
    page.set_if_any("UNLISTED", email_of(call).domain().display());
  return show_entrance(call, page);
}

Reply show_confirm_form(Call& call) {
  Page page(call, "account/confirm.html", call.say("title.confirm"));
  page.show(renews(call) ? "RENEWS" : "JOINS");
  if (!renews(call)) offer_password(call, page);
  const bool is_mailed = call.is_step || (call.refusal && call.form.flag("mailed"));
  page.show(is_mailed && !renews(call) ? "KNOWS_ADDRESS" : "ASKS_ADDRESS");
  if (!call.is_step) page.set("HERE", leading_to(confirm_path(call), destination(call)));
  return show_entrance(call, page);
}

Reply send_signup_code(Call& call) {
  actions::send_code(call.context(), email_of(call), call.ip_address(), call.phrases());
  return redirect_to_step(call, confirm_path(call), call.form.fields({"email", "next"}));
}

Reply confirm_signup(Call& call) {
  const auto proof = proof_of(call, sent_new_password(call));
  return show_new_account(call, actions::sign_up(call.context(), proof));
}

Reply confirm_proof(Call& call, const Member& member) {
  const auto proof = proof_of(call, call.form.secret("password"));
  const auto [token, has_new_login] = actions::prove_mailbox(call.context(), member, proof);
  const PhraseKey notice = has_new_login ? PhraseKey("done.new_login") : PhraseKey("done.verified");
  return with_new_token(call, redirect_onward(call, notice), token);
}

Reply request_domain(Call& call) {
  actions::request_domain(call.context(), Domain::parse(call.form.text("domain")));
  return redirect_done("/signup", "done.domain_requested");
}

}  // namespace breakroom::web
