#include "fcgi/account/welcome.h"

#include "fcgi/session.h"
#include "lib/access/moderating.h"
#include "lib/companies/companies.h"

namespace breakroom::web {

Reply show_credentials(const Visit& visit, const accounts::Credentials& credentials, After after) {
  Page page(
      visit, "account/welcome.html",
      after == After::kJoining ? visit.say("title.welcome") : visit.say("title.recovery_code"));
  page.set_if_any("LOGIN", credentials.login.value_or(Secret()).reveal())
      .set("RECOVERY_CODE", credentials.recovery_code.reveal())
      .show(after == After::kRecovery ? "RECOVERED" : "SIGNED_IN");
  return page.reply();
}

Reply show_new_account(const Visit& visit, const actions::NewAccount& account) {
  return signed_in(visit, show_credentials(visit, account.credentials, After::kJoining),
                   account.token);
}

Reply show_entrance(const Visit& visit, const Page& page) {
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  page.show("ON_COMPANY_NETWORK", companies::is_company_network(tx, visit.ip_address()));
  return page.reply();
}

void fill_account_links(const Page& page, db::Tx& tx, const Member& member) {
  page.show("IS_STAFF", access::find_staff(tx, member.id()).has_value());
}

}  // namespace breakroom::web
