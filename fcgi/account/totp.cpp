#include "lib/accounts/totp.h"

#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/page.h"
#include "lib/accounts/credentials.h"

namespace breakroom::web {

Reply show_totp_form(Visit& visit) {
  Page page(visit, "account/totp.html", visit.say("title.totp"));
  visit.write([&](db::Tx& tx) {
    if (accounts::has_totp(tx, visit.account().id)) {
      page.show("IS_ON");
    } else {
      page.offer("KEY", accounts::offer_totp(visit.site(), tx, visit.account().id).reveal());
    }
    page.show("IS_STAFF", moderation::find_staff(tx, visit.account().id).has_value());
  });
  return page.reply();
}

Reply switch_totp(Visit& visit) {
  const std::int64_t id = visit.account().id;
  const bool turns_off = visit.form.flag("off");
  accounts::confirm_password(visit.site(), visit.account(), visit.form.secret("password"));
  if (turns_off)
    spend_now(visit.site(), accounts::password_limit(visit.config), "totp " + std::to_string(id));
  return renewed(visit, redirect_done("/account", turns_off ? "totp_off" : "totp_on"),
                 [&](db::Tx& tx) {
                   if (!turns_off)
                     return accounts::enable_totp(visit.site(), tx, id, visit.form.secret("totp"));
                   accounts::check_totp(visit.site(), tx, id, visit.form.secret("totp"));
                   accounts::reset_totp(tx, id);
                 });
}

}  // namespace breakroom::web
