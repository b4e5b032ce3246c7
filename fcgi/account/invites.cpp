#include "lib/app/account/invites.h"

#include "fcgi/account/entrance.h"
#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/staff/invites.h"
#include "lib/app/account/joining.h"

namespace breakroom::web {

Reply show_invite_form(Call& call) {
  const Page page(call, "account/invite.html", call.say("title.invite"));
  if (call.form.text("invite").empty()) page.fill("invite", call.form.text("code"));
  return show_entrance(call, page);
}

Reply join_by_invite(Call& call) {
  return show_new_account(call, actions::join_by_invite(call.context(), call.form.secret("invite"),
                                                        call.form.secret("password")));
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
  return with_new_token(call, redirect_done("/account", "done.company_opened"), token);
}

}  // namespace breakroom::web
