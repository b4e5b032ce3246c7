// The checks that ask the database.
#include "cmd/admin/doctor/checks.h"
#include "cmd/admin/setup/steps.h"
#include "lib/app/admin/keys.h"
#include "lib/site/backup/backup.h"
#include "lib/site/backup/clients.h"
#include "lib/site/freshness/snapshot.h"
#include "lib/store/db/schema.h"
#include "lib/store/disclosure_keys.h"
#include "lib/store/faults.h"
#include "migrations/old_log.h"

namespace breakroom::admin {
namespace {

constexpr int kStaleSeconds = 10;

db::Connection any_schema(Call& call) {
  return {call.config().database.connection, db::Connection::Use::kMigrating};
}

}  // namespace

std::string check_database(Call& call) {
  db::Connection connection = any_schema(call);
  const db::Row row = db::Tx(connection)
                          .one(R"(
      SELECT current_setting('server_version') AS version, pg_is_in_recovery() AS is_standby,
             current_setting('server_encoding') = 'UTF8' AND lower($1) = $2 AS folds_case)",
                               {"Я", "я"});
  if (row.boolean("is_standby")) {
    throw Fault("it is a standby",
                "name the primary in database.connection, with target_session_attrs=read-write");
  }
  if (!row.boolean("folds_case")) {
    throw Fault("its locale is not UTF-8, so search does not fold capitals",
                "back it up, and restore into a database made with LOCALE 'C.UTF-8'");
  }
  std::string wrong;
  for (const auto& [name, value] : kLogSettings) {
    const std::string found =
        db::Tx(connection).one("SELECT current_setting($1) AS value", {name}).text("value");
    if (found != value && !(name == std::string_view("log_statement") && found == "ddl"))
      wrong += std::string(wrong.empty() ? "" : ", ") + name + " = " + value;
  }
  if (!wrong.empty()) {
    throw Fault("PostgreSQL logs statements or rows, which can hold a post and its time",
                "set " + wrong +
                    " for the site's role. On a managed server, set them in its parameter group");
  }
  const int server = backup::server_version(connection);
  const int client = backup::dumper_for(server).version;
  if (client != server) {
    throw Fault("the server is PostgreSQL " + std::to_string(server) + " and pg_dump is " +
                    std::to_string(client) +
                    (client < server ? ", which cannot back it up"
                                     : ", whose backups need that version to be read"),
                "install postgresql-client-" + std::to_string(server) +
                    ", from PostgreSQL's own apt repository if Debian lacks it");
  }
  return "PostgreSQL " + row.text("version");
}

std::string check_schema(Call& call) {
  if (files::version(call.store().root() / backup::kRestoreMark)) {
    throw Fault("a restore was stopped half way", "run the same `breakroom restore` again");
  }
  try {
    call.db().connect();
  } catch (const db::OldSchema& error) {
    throw Fault(error.what(), "run `breakroom migrate`");
  }
  db::Tx tx(call.db());
  return "version " + std::to_string(db::applied_version(tx));
}

std::string check_keys(Call& call) {
  const Context context = call.context();
  const crypto::Keys& keys = context.keys;
  try {
    ReadTx tx(context);
    return actions::require_fitting_keys(keys, tx)
               ? "they open the database"
               : "readable; the database has nothing sealed to try them on";
  } catch (const actions::WrongKeys&) {
    throw;
  } catch (const std::exception&) {  // The checks before this have said why.
    return "readable, but not tried on the database";
  }
}

std::string check_disclosure_key(Call& call) {
  const files::Path path = disclosure_keys::waiting_file(call.config());
  if (files::version(path)) {
    throw Fault("it is still on this host, where it names every author to a thief",
                "copy " + path.string() +
                    " to a safe place off this host, then run `shred --remove` on it");
  }
  return "it is not in " + path.parent_path().string();
}

std::string note_old_log(Call& call) {
  try {
    if (!migrations::may_have_old_log(call.db()))
      return "nothing from before the upgrade is left in it";
  } catch (const std::exception&) {  // The checks before this have said why.
    return "not tried";
  }
  return "PostgreSQL's write-ahead log may still say who wrote what. The manual's INSTALL.md shows "
         "how its superuser clears it";
}

std::string check_refresher(Call& call) {
  const files::Path& folder = call.config().paths.snapshot;
  const auto age = static_cast<std::int64_t>(freshness::snapshot_age_seconds(folder));
  if (age > kStaleSeconds) {
    throw Fault(files::version(folder / "confirmed")
                    ? "it last ran " + std::to_string(age) + " s ago"
                    : "it has not run since the host started",
                "run `systemctl start breakroom.target`, and read `journalctl -u "
                "breakroom-refresher`");
  }
  ReadTx tx(call.context_without_keys());
  if (const auto lag = freshness::refresh_lag(tx).count(); lag > kStaleSeconds) {
    throw std::runtime_error("a change has waited " + std::to_string(lag) + " s for its board");
  }
  return "it last ran " + std::to_string(age) + " s ago";
}

std::string check_queues(Call& call) {
  db::Tx tx(call.db());
  std::string found;
  for (const auto& [queue, failures, cause] : faults::read_all(tx)) {
    found.append(found.empty() ? "" : "; ").append(queue).append(" passed over ");
    found.append(std::to_string(failures)).append(" (").append(cause).append(")");
  }
  if (!found.empty()) throw std::runtime_error(found);
  return "nothing is stuck";
}

}  // namespace breakroom::admin
