#include "lib/app/jobs/row_order.h"

#include "lib/base/log.h"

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

}  // namespace breakroom::actions
