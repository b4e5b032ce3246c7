#include "migrations/old_log.h"

namespace breakroom::migrations {

bool may_have_old_log(db::Connection& connection) {
  return db::Tx(connection).any(R"(SELECT FROM site WHERE pg_current_wal_lsn() - old_log_end
                                   BETWEEN 0 AND 2 * pg_size_bytes(current_setting('max_wal_size')))");
}

void note_log_overwritten(db::Connection& connection) {
  db::Tx(connection, db::kAutocommit).script("UPDATE site SET old_log_end = NULL");
}

void clear_old_traces(db::Connection& connection) {
  if (!may_have_old_log(connection)) return;
  {
    db::Tx tx(connection, db::kAutocommit);
    // Within the migration's transaction, these would keep the rows' earlier versions.
    for (const std::string table :
         {"accounts", "mailboxes", "invites", "pending_posts", "sanctions"})
      tx.script(
          std::string("CLUSTER ").append(table).append(" USING ").append(table).append("_pkey"));
    tx.script("VACUUM FULL pg_statistic");
    if (!tx.any("SELECT WHERE current_setting('is_superuser')::boolean")) return;
    tx.script(kOverwriteLog);
  }
  note_log_overwritten(connection);
}

}  // namespace breakroom::migrations
