// Signing in and out, and what an account that is banned from the site can do without a token.
#include "fcgi/account/checked_password.h"
#include "fcgi/account/destination.h"
#include "fcgi/account/export.h"
#include "fcgi/account/sanctions.h"
#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/app/account/erasure.h"
#include "lib/app/account/sessions.h"
#include "lib/app/reading/setup.h"
#include "lib/people/accounts/credentials.h"
#include "lib/people/accounts/totp.h"

namespace breakroom::web {
namespace {

actions::SignInRequest sign_in_request(const Call& call) {
  const Form& form = call.form;
  return {form.secret("login"), sent_password(call), form.secret("totp"), presented_pass(call)};
}

actions::SignIn sign_in(Call& call) try {
  const actions::SignInRequest request = sign_in_request(call);
  spend_on_sign_in(call, accounts::login_hash(call.context(), request.login));
  return actions::sign_in(call.context(), request);
} catch (const Refusal&) {
  cap_charge(call, {});
  throw;
}

bool needs_totp(const Call& call) {
  return call.was_refused(Code::kTotpNeeded) || call.was_refused(Code::kWrongTotp);
}

void sign_out(const Call& call) {
  if (const auto token = presented_token(call)) actions::sign_out(call.context(), *token);
}

Reply show_ban(const Call& call, const Member& member) {
  Page page(call, "account/banned.html", call.say("title.banned"));
  // None is marked as read: that write would follow the sign-in by a moment.
  fill_own_sanctions(call, page, member);
  page.show("BARRED", member.account.is_barred)
      .show("NEEDS_TOTP", call.look_up(accounts::has_totp, member.id()));
  // This page has no address, so a change of view leads to the sign-in that shows it again.
  page.set("HERE", "/login").show("OWN_DATA");
  return page.reply(403);
}

}  // namespace

Reply show_login_form(Call& call) {
  Page page(call, "account/login.html", call.say("title.login"));
  page.show("UPGRADED", presents_keyless_token(call));
  if (needs_totp(call)) {
    page.set_if_any("CHECKED_PASSWORD", seal_checked_password(call));
  } else {
    page.show("ASKS_PASSWORD");
  }
  // On a closed site, this may be the first page that a visitor sees.
  if (!call.refusal && !destination(call).empty() && find_viewer(call).directory->closed) {
    page.show("WELCOME");
    page.fill_site_text("welcome");
  }
  // Whoever follows "report" without an account lands here.
  constexpr std::string_view kReport = "/report?post=";
  if (const std::string next = call.form.text("next"); next.starts_with(kReport))
    page.set_if_any("TAKEDOWN", next.substr(kReport.size()));
  return show_entrance(call, page);
}

Reply log_in(Call& call) {
  const auto [member, token, has_weak_password] = sign_in(call);
  if (!token) return show_ban(call, member);
  note_seats(call, member.id());
  if (has_weak_password)
    return signed_in(call, redirect_done("/account", "done.weak_password"), *token);
  // A second factor has just written to the account, and the account's page would write to the ban.
  if (call.look_up(sanctions::status_of, member, std::nullopt).has_unread_answer &&
      !call.look_up(accounts::has_totp, member.id())) {
    return signed_in(call, redirect("/account"), *token);
  }
  const std::string onward = destination(call);
  if (!onward.empty()) return signed_in(call, redirect(onward), *token);
  const bool sets_up = call.is_staff == true && call.look_up(reading::awaits_setup, member.id());
  return signed_in(call, redirect(sets_up ? "/admin/setup" : "/boards"), *token);
}

Reply log_out(Call& call) {
  sign_out(call);
  return signed_out(call, redirect_done("/login", "done.signed_out"));
}

Reply log_out_everywhere(Call& call, const Member& member) {
  actions::sign_out_everywhere(call.context(), member);
  return without_pass(call, signed_out(call, redirect_done("/login", "done.signed_out")));
}

Reply show_banned_data_form(Call& call) {
  Page page(call, "account/banned.html", call.say("title.banned"));
  page.show("OWN_DATA")
      .show("DATA_RETURNED")
      .show("NEEDS_TOTP", needs_totp(call) || call.form.flag("has_totp"));
  return page.reply();
}

Reply export_banned_account(Call& call) {
  call.saves_reply = false;
  return export_of(call, sign_in(call).member);
}

Reply delete_banned_account(Call& call) {
  actions::delete_account(call.context(), sign_in(call).member, sent_password(call),
                          call.form.flag("with_posts"));
  return without_pass(call, redirect_done("/login", "done.deleted"));
}

Reply api::log_in(Call& call) {
  const auto token = sign_in(call).token;
  if (!token) throw Refusal(Code::kBanned);
  bind_reply_to(call, *token);
  return api::json_reply({{"token", token->reveal()}});
}

Reply api::log_out(Call& call) {
  sign_out(call);
  call.reply_owner.reset();
  return {.status = 204};
}

}  // namespace breakroom::web
