#include "fcgi/account/welcome.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/actions/security.h"

namespace breakroom::web {

Reply show_totp_form(Visit& visit, const Member& member) {
  const auto key = actions::begin_totp(visit.context(), member);
  Page page(visit, "account/totp.html", visit.say("title.totp"));
  key ? page.set_if_any("KEY", key->reveal()) : page.show("IS_ON");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_account_links(page, tx, member);
  return page.reply();
}

Reply switch_totp(Visit& visit, const Member& member) {
  const Secret password = visit.form.secret("password");
  const Secret code = visit.form.secret("totp");
  if (visit.form.flag("off")) {
    return signed_in(visit, redirect_done("/account", "done.totp_off"),
                     actions::turn_totp_off(visit.context(), member, password, code));
  }
  return signed_in(visit, redirect_done("/account", "done.totp_on"),
                   actions::turn_totp_on(visit.context(), member, password, code));
}

}  // namespace breakroom::web
