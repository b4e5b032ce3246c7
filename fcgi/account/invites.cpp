#include "lib/accounts/invites.h"

#include "fcgi/account/login.h"
#include "fcgi/account/welcome.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"

namespace breakroom::web {

accounts::Welcome join_by_invite(Visit& visit) {
  accounts::Welcome welcome;
  visit.write([&](db::Tx& tx) {
    welcome = accounts::redeem_invite(visit.site(), tx, visit.form.secret("invite"),
                                      visit.form.secret("password"));
  });
  return welcome;
}

Reply show_invite_form(Visit& visit) {
  return show_entrance(visit, Page(visit, "account/invite.html", visit.say("title.invite")));
}

Reply redeem_invite(Visit& visit) {
  const accounts::Welcome welcome = join_by_invite(visit);
  return signed_in(visit, show_welcome(visit, welcome, Occasion::kJoined), welcome.account_id);
}

Reply make_own_invite(Visit& visit) {
  Page page(visit, "account/codes.html", visit.say("title.invites"));
  visit.write([&](db::Tx& tx) {
    page.add("CODES").set("CODE",
                          accounts::make_member_invite(visit.site(), tx, visit.account()).reveal());
  });
  page.show("INVITES").set("RETURN", "/account");
  return page.reply();
}

}  // namespace breakroom::web
