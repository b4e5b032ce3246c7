#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/staff/invites.h"
#include "lib/accounts/erasure.h"
#include "lib/media/upkeep.h"
#include "lib/posting/authorship.h"

namespace breakroom::web {

Reply show_account(Visit& visit) {
  const accounts::Account& account = visit.account();
  Page page(visit, "account/account.html", visit.say("title.account"));
  page.offer("COMPANY", account.company).show("NO_COMPANY", account.company.empty());
  page.set("PROOF",
           visit.say("account.proof_left",
                     {{"days", (account.proven_until - std::time(nullptr) + kDay - 1) / kDay}}));
  visit.write([&](db::Tx& tx) {
    fill_own_sanctions(visit, page, tx, account.id);
    fill_invites(page, accounts::list_invites_of(tx, account.id));
    page.show("IS_STAFF", moderation::find_staff(tx, account.id).has_value());
  });
  return page.reply();
}

Reply take_seat(Visit& visit) {
  visit.write([&](db::Tx& tx) {
    moderation::take_seat(visit.site(), tx, visit.account().id, visit.form.secret("code"));
  });
  return redirect_done("/account", "seated");
}

Reply delete_account(Visit& visit) {
  const std::int64_t id = visit.account().id;
  accounts::confirm_password(visit.site(), visit.account(), visit.form.secret("password"));
  visit.write([&](db::Tx& tx) {
    (visit.form.flag("with_posts") ? posting::delete_all_posts : posting::unlink_all_posts)(
        visit.config, tx, id);
    moderation::leave_seats(tx, id);
    accounts::delete_account(visit.site(), tx, id);
  });
  media::settle_after_commit(visit.site());
  return signed_out(visit, redirect_done("/login", "deleted"));
}

}  // namespace breakroom::web
