#include "lib/app/jobs/row_order.h"

#include "lib/base/log.h"
#include "lib/people/accounts/account.h"

namespace breakroom::actions {

void forget_row_order(db::Connection& connection) {
  for (const std::string table :
       {"accounts", "mailboxes", "second_factors", "invites", "pending_posts", "sanctions"}) {
    try {
      db::Tx tx(connection);
      // Requests queue behind a lock that is waited for.
      tx.script("SET LOCAL lock_timeout = '300ms'");
      tx.script("CLUSTER " + table + " USING " + table + "_pkey");
      tx.commit();
    } catch (const db::Unavailable&) {
      log_event("table left in its order", table);
    }
  }
}

void hide_among_others(const Context& context, AccountId account) {
  try {
    db::Tx tx(context.db);
    accounts::rewrite_among_others(tx, account);
    tx.commit();
  } catch (const db::Unavailable& error) {
    log_event("rows left in their order", error.what());
  }
}

}  // namespace breakroom::actions
