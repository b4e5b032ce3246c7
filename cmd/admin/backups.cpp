#include <iostream>

#include "cmd/admin/carrying.h"
#include "cmd/admin/handlers.h"
#include "cmd/admin/log_overwriter.h"
#include "lib/app/jobs/row_order.h"
#include "lib/site/backup/age_identity.h"
#include "lib/site/backup/backup.h"
#include "lib/site/backup/directory.h"
#include "migrations/migrate.h"

namespace breakroom::admin {
namespace {

namespace fs = std::filesystem;

void show_backup_progress(const char* what, std::int64_t done, std::int64_t total) {
  if (done == 0) std::cerr << what << "...\n";
  if (done > 0) show_progress(what, done, total);
}

// A path, or the name of a backup in the site's own folder.
fs::path backup_folder(Call& call) {
  const fs::path typed = call.text("BACKUP");
  // A host that only stores copies has no config.
  if (fs::exists(typed) || !fs::exists(call.config_path())) return fs::absolute(typed);
  const fs::path listed = call.config().backup.directory / typed;
  return fs::absolute(fs::exists(listed) ? listed : typed);
}

crypto::Keys given_keys(Call& call) {
  return crypto::Keys::load(call.has("--keys") ? fs::path(call.text("--keys"))
                                               : call.config().paths.keys);
}

// A database that has yet to be migrated lacks some of the tables, and is backed up as it is.
void put_rows_in_order(const Config& config) {
  db::Connection connection(config.database.connection, db::Connection::Use::kMigrating);
  if (backup::has_present_schema(connection)) actions::forget_row_order(connection);
}

}  // namespace

void make_backup(Call& call) {
  call.overlook_removed_key();  // A backup is the first thing to make before a migration.
  call.become_site_user();
  put_rows_in_order(call.config());
  const backup::Made made = backup::make(
      call.config(), [](ReadTx& tx) { return carry_over::to_text(carry_over::read(tx)); },
      show_backup_progress);
  std::cout << made.folder.string() << '\n';
  if (made.lost_files > 0) {
    throw std::runtime_error("the backup is made, but the media directory has lost " +
                             std::to_string(made.lost_files) + " of the posts' files");
  }
}

void restore_backup(Call& call) {
  // While we are root, since the copy of the keys is likely to be root's alone.
  const fs::path folder = backup_folder(call);
  const crypto::Keys keys = given_keys(call);
  LogOverwriter log(call.config());
  call.become_site_user();
  const Carrying carrying(call, folder, keys);
  const auto bring_up_to_date = [&](const Context& context, const auto& disclosure_key) {
    migrations::migrate(context, disclosure_key);
    carrying.finish(context);
  };
  try {
    backup::restore(call.config(), folder, keys, bring_up_to_date, show_backup_progress);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::permission_denied) throw;
    throw std::runtime_error(std::string(error.what()) + ". Move the backup into " +
                             call.config().backup.directory.string() +
                             ", and give it to that folder's owner with chown -R");
  }
  log.run_if_needed();
  std::cout << "Restored. Sign in as you did before. If the backup's site had a disclosure key, "
               "that is this site's now.\n";
}

void verify_backup(Call& call) {
  const fs::path folder = backup_folder(call);
  const auto manifest = backup::Manifest::read(folder);
  backup::verify(folder, manifest, show_backup_progress);
  std::cout << "The backup is whole, and "
            << (manifest.is_encrypted
                    ? "encrypted under key " + std::to_string(manifest.key_seal.key_id)
                    : "not encrypted")
            << ".\n";
}

void note_offsite_copy(Call& call) {
  backup::note_offsite_copy(call.config().backup.directory);
}

void print_age_identities(Call& call) {
  for (const auto& [id, identity] : backup::age_identities(given_keys(call))) {
    std::cout << "# key " << id << '\n' << identity.reveal() << '\n';
  }
}

void save_keys(Call& call) {
  const fs::path file = fs::weakly_canonical(fs::absolute(call.text("FILE")));
  const fs::path backups = fs::weakly_canonical(call.config().backup.directory);
  if (*file.lexically_relative(backups).begin() != "..") {
    throw std::runtime_error(
        "keep the keys apart from the backups: together they name the members");
  }
  if (fs::exists(file)) throw std::runtime_error(file.string() + " exists: choose another name");
  crypto::Keys::load(call.config().paths.keys).save(file);
  std::cout << "Saved. Move " << file.string() << " off this host, and not to the backups.\n";
}

}  // namespace breakroom::admin
