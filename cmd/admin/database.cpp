#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/app/admin/keys.h"
#include "lib/app/admin/migrating.h"
#include "lib/store/db/schema.h"

namespace breakroom::admin {

void migrate(Call& call) {
  const Config& config = call.config();
  db::Connection connection(config.database.connection, db::Connection::Use::kMigrating);
  // New keys would lock every member out for good.
  const auto require_key_file = [&] {
    if (files::version(config.paths.keys)) return;
    throw std::runtime_error(config.paths.keys.string() +
                             " is missing, and the database has accounts: put your copy there");
  };
  const int applied = actions::migrate(config, connection, [&] {
    require_key_file();
    return crypto::Keys::load(config.paths.keys);
  });
  if (!files::version(config.paths.keys)) {
    if (db::Tx tx(connection); accounts::has_any(tx)) require_key_file();
    crypto::create_key_file(config.paths.keys);
    std::cout << "Made " << config.paths.keys.string()
              << ". Keep a copy of it, apart from the backups.\n";
  }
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
