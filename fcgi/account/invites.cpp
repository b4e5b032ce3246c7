#include "lib/app/account/invites.h"

#include "fcgi/account/destination.h"
#include "fcgi/account/offers.h"
#include "fcgi/account/shown_once.h"
#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/staff/invites.h"
#include "lib/app/account/joining.h"

namespace breakroom::web {

Reply show_invite_form(Call& call) {
  const Page page(call, "account/invite.html", call.say("title.invite"));
  const Secret code = call.form.secret(call.form.text("invite").empty() ? "code" : "invite");
  page.fill("invite", code.reveal());
  // A link is checked before its follower has saved a login and a password for nothing.
  const bool is_dead =
      !call.refusal && !code.reveal().empty() && !call.look_up(accounts::is_live_invite, code);
  page.show(is_dead ? "DEAD_LINK" : "MAY_JOIN");
  offer_login(call, page);
  offer_password(call, page);
  return show_entrance(call, page);
}

Reply join_by_invite(Call& call) {
  return show_new_account(call,
                          actions::join_by_invite(call.context(), call.form.secret("invite"),
                                                  sent_new_password(call), sent_login_offer(call)));
}

Reply make_own_invite(Call& call, const Member& member) {
  const auto company = invited_company(call.form);
  const Secret code = actions::make_own_invite(call.context(), member, company);
  return show_once(call, member.id(),
                   {Shown::kOwnInvite, {code}, std::nullopt, company.has_value()});
}

Reply enter_company_invite(Call& call, const Member& member) {
  const Secret token = actions::enter_company_invite(
      call.context(), member, call.form.secret("invite"), call.form.secret("password"));
  return with_new_token(call, redirect_onward(call, "done.company_opened"), token);
}

Reply api::join_by_invite(Call& call) {
  const accounts::Credentials made =
      actions::join_by_invite(call.context(), call.form.secret("invite"),
                              call.form.secret("password"))
          .credentials;
  call.reply_owner = flash::Owner{made.account};
  return api::json_reply(
      {{"login", made.login.value().reveal()}, {"recovery_code", made.recovery_code.reveal()}});
}

Reply api::make_invite(Call& call, const Member& member) {
  const Form& form = call.form;
  const auto company = invited_company(form);
  const auto uses = form.optional_number(Field::kUses, 1, accounts::kMostUses);
  const auto days = form.optional_number(Field::kDays, 1, kMostDays);
  auto admin = call.look_up(access::find_staff, member.id());
  admin = admin && admin->is_admin ? std::optional(call.look_up(access::require_staff, member))
                                   : std::nullopt;
  if (!admin && (uses || days)) throw Refusal(Code::kAdminsOnly);
  const Secret code =
      admin ? actions::make_invites(call.context(), *admin,
                                    {.uses = uses.value_or(1), .days = days, .company = company})
                  .at(0)
            : actions::make_own_invite(call.context(), member, company);
  return api::json_reply({{"code", code.reveal()}}, 201);
}

Reply api::enter_company_invite(Call& call, const Member& member) {
  const Secret token = actions::enter_company_invite(
      call.context(), member, call.form.secret("invite"), call.form.secret("password"));
  bind_reply_to(call, token);
  return api::json_reply({{"token", token.reveal()}});
}

}  // namespace breakroom::web
