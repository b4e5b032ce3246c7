#include <iostream>

#include "cmd/admin/handlers.h"
#include "cmd/admin/log_overwriter.h"
#include "lib/app/admin/disclosure.h"
#include "lib/app/admin/keys.h"
#include "lib/base/config/removed.h"
#include "lib/store/db/schema.h"
#include "lib/store/disclosure_keys.h"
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
  const Config& config = call.config();
  LogOverwriter log(config);
  call.become_site_user();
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
  log.run_if_needed();
  call.store().create();
  std::cout << "Schema " << db::schema_version() << ", " << applied << " applied now.\n";
  // Never the key itself, since a package manager logs this.
  if (const files::Path path = disclosure_keys::waiting_file(config); files::version(path)) {
    std::cout << "The disclosure key is in " << path.string()
              << ". It names the author of any post: move it off this host.\n";
  }
}

void new_disclosure_key(Call& call) {
  const files::Path file = call.text("FILE");
  if (files::version(file))
    throw std::runtime_error(file.string() + " exists: choose another name");
  // Saved first: no post may be sealed to a key that nobody has.
  const auto key = crypto::DisclosureKey::generate();
  key.save(file);
  call.become_site_user();
  actions::renew_disclosure_key(call.context(), host_operator(), key);
  std::cout << "New posts are sealed to this key, and earlier ones still need the old one. Move "
            << file.string() << " off this host.\n";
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
