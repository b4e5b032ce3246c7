#include <fcntl.h>
#include <unistd.h>

#include <thread>

#include "lib/site/backup/backup.h"
#include "lib/site/backup/clients.h"
#include "lib/site/backup/directory.h"
#include "lib/site/backup/dump.h"
#include "lib/site/backup/erasures_file.h"
#include "lib/site/backup/manifest.h"
#include "lib/site/backup/media_files.h"
#include "lib/site/backup/site_snapshot.h"
#include "lib/store/crypto/digest.h"
#include "lib/store/db/schema.h"

namespace breakroom::backup {
namespace {

namespace fs = std::filesystem;

// A stored file never changes, so backups share it by a hard link for as long as it reads true.
class Previous {
 public:
  Previous(const fs::path& directory, const Age& age) {
    const std::vector<Entry> entries = list(directory);
    if (entries.empty()) return;
    folder_ = entries.back().folder;
    try {
      stored_ = listed_files(folder_, Manifest::read(folder_), age);
    } catch (const std::exception&) {  // It is damaged, or has another format or key.
      stored_.clear();
    }
  }

  // The file, if it is now in `draft` too.
  std::optional<StoredFile> share(const std::string& name, const fs::path& draft) const {
    const auto found = stored_.find(name);
    if (found == stored_.end()) return {};
    const auto& [path, sum] = found->second;
    if (::link((folder_ / path).c_str(), (draft / path).c_str()) != 0) return {};
    if (crypto::sha256_of_file(draft / path) == sum) return found->second;
    fs::remove(draft / path);
    return {};
  }

 private:
  fs::path folder_;
  StoredFiles stored_;
};

// The media's disk is often the same one, and the site needs its last megabytes more.
void require_room(const Config& config, const fs::path& folder, std::uintmax_t bytes) {
  if (fs::space(folder).available < bytes + (config.limits.free_megabytes << 20)) {
    throw std::runtime_error("no room for a backup in " + config.backup.directory.string());
  }
}

std::string erasures_at(const SiteSnapshot& site, const Config& config, const crypto::Keys& keys,
                        const ListErasures& list_erasures) {
  db::Connection connection(config.database.connection, db::Connection::Use::kBatch);
  const Clock clock;
  ReadTx tx({config, keys, connection, clock});
  tx.script("SET TRANSACTION SNAPSHOT '" + site.snapshot_id() + "'");
  return list_erasures(tx);
}

std::size_t fill(const Config& config, const fs::path& draft, const ListErasures& list_erasures,
                 const Progress& progress) {
  require_room(config, draft, 0);
  db::Connection connection(config.database.connection, db::Connection::Use::kMigrating);
  const int version = server_version(connection);
  SiteSnapshot site(connection, media::Store(config.paths.media));
  Manifest manifest{.schema = site.schema()};
  // After the snapshot, so that they have every key that its rows use.
  const crypto::Keys keys = crypto::Keys::load(config.paths.keys);
  const Age age(keys, keys.sealing_key_id());

  progress("database", 0, 1);
  if (site.schema() >= db::schema_version())
    write_erasures(erasures_at(site, config, keys, list_erasures), draft, manifest, age);
  dump_database(config.database.connection, version, site.snapshot_id(), draft / manifest.dump(),
                age);
  site.release_database();
  manifest.sums[manifest.dump()] = crypto::sha256_of_file(draft / manifest.dump());
  progress("database", 1, 1);

  const Previous previous(config.backup.directory, age);
  StoredFiles stored;
  for (const std::string& name : site.names()) {
    auto file = previous.share(name, draft);
    if (!file) {
      require_room(config, draft, fs::file_size(site.folder() / name));
      file = store_file(site.folder() / name, draft, age);
    }
    stored[name] = *file;
    progress("files", std::ssize(stored), std::ssize(site.names()));
  }
  list_files(stored, draft, manifest, age);
  manifest.note_keys(keys);
  manifest.write(draft);
  return site.lost();
}

}  // namespace

bool has_present_schema(db::Connection& connection) {
  db::Tx tx(connection);
  if (!tx.any("SELECT WHERE to_regclass('migrations') IS NOT NULL")) db::require_schema(0);
  return db::applied_version(tx) >= db::schema_version();
}

Made make(const Config& config, const ListErasures& list_erasures, const Progress& progress) {
  const fs::path& directory = config.backup.directory;
  if (fs::create_directories(directory)) fs::permissions(directory, fs::perms::owner_all);
  const files::Descriptor folder_lock(directory, O_RDONLY);
  if (!folder_lock.try_lock()) throw std::runtime_error("another backup is being made");
  const fs::path draft = directory / ".unfinished";
  fs::remove_all(draft);
  expire(config.backup);  // First too, so that a failed backup spares no old one.

  Made made;
  while (fs::exists(made.folder = directory / name_for(std::time(nullptr)))) {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  try {
    fs::create_directories(draft / kMedia);
    fs::permissions(draft, fs::perms::owner_all);
    made.lost_files = fill(config, draft, list_erasures, progress);
    if (::syncfs(folder_lock.fd()) != 0)
      throw std::system_error(errno, std::generic_category(), "sync");
  } catch (...) {
    std::error_code left_to_the_next_run;
    fs::remove_all(draft, left_to_the_next_run);
    throw;
  }
  fs::rename(draft, made.folder);
  folder_lock.sync();
  expire(config.backup);
  return made;
}

}  // namespace breakroom::backup
