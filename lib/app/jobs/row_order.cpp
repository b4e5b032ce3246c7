#include "lib/app/jobs/row_order.h"

#include "lib/base/log.h"

namespace breakroom::actions {
namespace {

struct Table {
  const char* name;
  const char* column = nullptr;  // Any of them, if the rows' transactions must be forgotten.
};

constexpr Table kTablesToRewrite[] = {
    {"accounts", "id"},   {"mailboxes", "id"}, {"second_factors", "id"}, {"invites", "id"},
    {"seats", "id"},      {"blacklist", "id"}, {"kept_accounts", "id"},  {"sanctions", "id"},
    {"erasures", "kind"}, {"pending_posts"},   {"recent_posts"},         {"rate_limits"}};

void run_unless_busy(db::Connection& connection, const std::string& what, const std::string& sql) {
  try {
    db::Tx tx(connection);
    // Requests queue behind a lock that is waited for.
    tx.script("SET LOCAL lock_timeout = '300ms'; " + sql);
    tx.commit();
  } catch (const db::Unavailable&) {
    log_event("table left in its order", what);
  }
}

}  // namespace

void forget_row_order(db::Connection& connection) {
  std::string rewrite;
  for (const auto& [name, column] : kTablesToRewrite) {
    if (column == nullptr) continue;
    rewrite += std::string("UPDATE ") + name + " SET " + column + " = " + column +
               " WHERE ctid = ANY (ARRAY(SELECT ctid FROM " + name +
               " FOR NO KEY UPDATE SKIP LOCKED));";
  }
  run_unless_busy(connection, "all", rewrite);
  for (const auto& [name, column] : kTablesToRewrite)
    run_unless_busy(connection, name, std::string("CLUSTER ") + name + " USING " + name + "_pkey");
}

}  // namespace breakroom::actions
