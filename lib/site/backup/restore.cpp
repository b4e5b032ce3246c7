#include <fcntl.h>

#include "lib/forum/media/sync.h"
#include "lib/site/backup/backup.h"
#include "lib/site/backup/clients.h"
#include "lib/site/backup/directory.h"
#include "lib/site/backup/dump.h"
#include "lib/site/backup/manifest.h"
#include "lib/site/backup/media_files.h"
#include "lib/site/site_state.h"
#include "lib/store/db/schema.h"

namespace breakroom::backup {
namespace {

namespace fs = std::filesystem;

bool has_schema(db::Tx& tx) {
  return tx.any("SELECT WHERE to_regclass('migrations') IS NOT NULL");
}

// A site fresh from `breakroom setup` has one account, its admin's, and nothing else.
bool is_in_use(db::Tx& tx) {
  return has_schema(tx) &&
         tx.any(R"(SELECT WHERE EXISTS (SELECT FROM boards) OR EXISTS (SELECT FROM domains)
                      OR EXISTS (SELECT FROM invites) OR (SELECT count(*) FROM accounts) > 1)");
}

void require_empty(db::Tx& tx) {
  if (is_in_use(tx)) {
    throw std::runtime_error(
        "this site is in use: it has boards, domains, invites or members. Restore never overwrites "
        "them, so drop its database first if you mean to lose it");
  }
  if (!has_schema(tx) && tx.any("SELECT FROM pg_tables WHERE schemaname = 'public'")) {
    throw std::runtime_error("the database has tables that are not breakroom's");
  }
}

// A file has it until the restore is done, since that may be stopped.
void save_disclosure_key(db::Connection& connection, const fs::path& path) {
  db::Tx tx(connection);
  if (!tx.any("SELECT WHERE to_regclass('disclosure_keys') IS NOT NULL")) return;
  if (const auto row = tx.find("SELECT public_key FROM disclosure_keys ORDER BY id DESC LIMIT 1"))
    files::replace(path, row->text("public_key"), files::Durability::kSynced);
}

// The empty site may be running, and one of its queries may deadlock with ours.
void drop_empty_site(db::Connection& connection) {
  for (int tries = 1;; ++tries) {
    try {
      db::Tx tx(connection);
      db::lock(tx, db::Lock::kMigrations, 0);
      if (has_schema(tx)) tx.script("LOCK boards, domains, invites, accounts");
      require_empty(tx);
      tx.script("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
      return tx.commit();
    } catch (const db::Unavailable&) {
      if (tries == 5) throw;
    }
  }
}

// The keys that were there may be the only ones that open some other backup.
void adopt_keys(const crypto::Keys& keys, const fs::path& path) {
  const std::string old = files::version(path) ? files::read(path) : "";
  const fs::path aside = path.string() + ".before-" + name_for(std::time(nullptr));
  if (!old.empty()) files::replace(aside, old, files::Durability::kSynced, 0600);
  keys.save(path);
  if (files::read(path) == old) fs::remove(aside);
}

// Nothing is served until the database has said that its post shows.
void copy_media(const fs::path& folder, const StoredFiles& stored, const std::optional<Age>& age,
                const media::Store& store, const Progress& progress) {
  const media::JobFolder job(store);
  const fs::path copy = job.path() / "copy";
  std::int64_t done = 0;
  for (const auto& [name, source] : stored) {
    const fs::path file = name;
    extract_file(folder / source.path, copy, age);
    media::seal_file(copy);
    media::place_file(copy, (file.has_extension() ? store.withheld() : store.sources()) / file);
    progress("files", ++done, std::ssize(stored));
  }
  // On the host that made the backup, a file may still lie under the board that it moved to since.
  for (const auto& board : fs::directory_iterator(store.served(""))) {
    if (board.is_symlink() || !board.is_directory()) continue;
    for (const auto& file : fs::directory_iterator(board)) {
      if (stored.contains(file.path().filename())) fs::remove(file);
    }
  }
}

void bring_into_service(const Context& context) {
  WriteTx tx(context);
  media::queue_all_files(tx);
  // Browsers hold pages from after the backup, and a refresher the empty site's blacklist.
  site_state::outdate_all_pages(tx);
  site_state::skip_blacklist_versions(tx);
  tx.script("ANALYZE");
  tx.commit();
  media::sync_files(context);
}

}  // namespace

void restore(const Config& config, const fs::path& folder, const crypto::Keys& keys,
             const Update& bring_up_to_date, const Progress& progress) {
  const Manifest manifest = Manifest::read(folder);
  if (manifest.schema > db::schema_version()) {
    throw std::runtime_error("a later release made this backup: upgrade first");
  }
  const media::Store store(config.paths.media);
  store.create();
  const files::Descriptor only_one(store.root(), O_RDONLY);
  if (!only_one.try_lock()) throw std::runtime_error("another restore is running");

  // A restore that was stopped after its database had come in would look like a site in use.
  const fs::path mark = store.root() / kRestoreMark;
  const fs::path inherited = config.paths.keys.parent_path() / "restoring.pub";
  db::Connection connection(config.database.connection, db::Connection::Use::kMigrating);
  const bool is_resumed = files::version(mark) && files::read(mark) == manifest.key_seal.hex;
  const bool has_database = [&] {
    db::Tx tx(connection);
    if (is_resumed) return is_in_use(tx);
    require_empty(tx);
    return false;
  }();
  manifest.require_keys(keys);

  if (!has_database) {
    verify(folder, manifest, progress);
    std::optional<Age> age;
    if (manifest.is_encrypted) age.emplace(keys, manifest.key_seal.key_id);
    const StoredFiles stored = listed_files(folder, manifest, age);
    save_disclosure_key(connection, inherited);
    drop_empty_site(connection);
    adopt_keys(keys, config.paths.keys);
    copy_media(folder, stored, age, store, progress);
    files::replace(mark, manifest.key_seal.hex, files::Durability::kSynced);
    progress("database", 0, 1);
    load_database(config.database.connection, server_version(connection), folder / manifest.dump(),
                  age);
    progress("database", 1, 1);
  }
  const Clock clock;
  const Context context{config, keys, connection, clock};
  bring_up_to_date(
      context, files::version(inherited) ? std::optional(files::read(inherited)) : std::nullopt);
  bring_into_service(context);
  fs::remove(mark);
  fs::remove(inherited);
}

}  // namespace breakroom::backup
