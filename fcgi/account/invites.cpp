#include "lib/actions/invites.h"

#include "fcgi/account/entrance.h"
#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/staff/invites.h"
#include "lib/actions/joining.h"

namespace breakroom::web {

Reply show_invite_form(Visit& visit) {
  const Page page(visit, "account/invite.html", visit.say("title.invite"));
  if (visit.form.text("invite").empty()) page.fill("invite", visit.form.text("code"));
  return show_entrance(visit, page);
}

Reply join_by_invite(Visit& visit) {
  return show_new_account(visit,
                          actions::join_by_invite(visit.context(), visit.form.secret("invite"),
                                                  visit.form.secret("password")));
}

Reply make_own_invite(Visit& visit, const Member& member) {
  const auto company = invited_company(visit.form);
  const Secret code = actions::make_own_invite(visit.context(), member, company);
  return show_once(visit, member.id(),
                   {Shown::kOwnInvite, {code}, std::nullopt, company.has_value()});
}

Reply enter_company_invite(Visit& visit, const Member& member) {
  const Secret token = actions::enter_company_invite(
      visit.context(), member, visit.form.secret("invite"), visit.form.secret("password"));
  return with_new_token(visit, redirect_done("/account", "done.company_opened"), token);
}

}  // namespace breakroom::web
