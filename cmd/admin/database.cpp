#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/app/admin/keys.h"
#include "lib/base/config/removed.h"
#include "lib/store/db/schema.h"
#include "migrations/migrate.h"

namespace breakroom::admin {
namespace {

// Needs root, since the site's user may not write the config.
void update_config(const files::Path& path) {
  if (drop_removed_key(path)) {
    std::cout << "Took " << kRemovedKey << " out of " << path.string()
              << ": backups are always encrypted.\n";
  }
}

}  // namespace

void migrate(Call& call) {
  update_config(call.config_path());
  call.become_site_user();
  const Config& config = call.config();
  db::Connection connection(config.database.connection, db::Connection::Use::kMigrating);
  if (!files::version(config.paths.keys)) {
    // New keys would lock every member out for good.
    if (db::Tx tx(connection); tx.any("SELECT WHERE to_regclass('accounts') IS NOT NULL") &&
                               tx.any("SELECT FROM accounts LIMIT 1")) {
      throw std::runtime_error(config.paths.keys.string() +
                               " is missing, and the database has accounts: put your copy there");
    }
    crypto::create_key_file(config.paths.keys);
    std::cout << "Made " << config.paths.keys.string()
              << ". Keep a copy of it, apart from the backups.\n";
  }
  const int applied = migrations::migrate({config, call.context().keys, connection, Clock()});
  call.store().create();
  std::cout << "Schema " << db::schema_version() << ", " << applied << " applied now.\n";
}

void rotate_key(Call& call) {
  // A rotation that was stopped goes on under its key.
  if (actions::count_under_old_keys(call.context()) == 0)
    crypto::add_key_to_file(call.config().paths.keys);
  const std::int64_t total = actions::count_under_old_keys(call.context());
  actions::reseal_all(call.context(),
                      [&](std::int64_t done) { show_progress("sealed", done, total); });
  std::cout << "All is sealed under key " << call.context().keys.sealing_key_id()
            << ". Save the key file again.\n";
}

}  // namespace breakroom::admin
