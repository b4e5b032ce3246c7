#include <fcntl.h>
#include <unistd.h>

#include <thread>

#include "lib/backup/backup.h"
#include "lib/backup/directory.h"
#include "lib/backup/dump.h"
#include "lib/backup/manifest.h"
#include "lib/backup/site_snapshot.h"
#include "lib/crypto/digest.h"

namespace breakroom::backup {
namespace {

namespace fs = std::filesystem;

// A stored file never changes, so backups share it by a hard link for as long as it reads true.
class Previous {
 public:
  explicit Previous(const fs::path& directory) {
    const std::vector<Entry> entries = list(directory);
    if (entries.empty()) return;
    folder_ = entries.back().folder;
    try {
      sums_ = Manifest::read(folder_).sums;
    } catch (const std::exception&) {  // A damaged backup must not stop the next.
      sums_.clear();
    }
  }

  // The file's sum, if it is now at `to`.
  std::optional<std::string> share(const std::string& name, const fs::path& to) const {
    const auto sum = sums_.find(name);
    if (sum == sums_.end() || ::link((folder_ / name).c_str(), to.c_str()) != 0) return {};
    if (crypto::sha256_of_file(to) == sum->second) return sum->second;
    fs::remove(to);
    return {};
  }

 private:
  fs::path folder_;
  std::map<std::string, std::string> sums_;
};

// The media's disk is often the same one, and the site needs its last megabytes more.
void require_room(const Config& config, const fs::path& folder, std::uintmax_t bytes) {
  if (fs::space(folder).available < bytes + (config.limits.free_megabytes << 20)) {
    throw std::runtime_error("no room for a backup in " + config.backup.directory.string());
  }
}

std::size_t fill(const Config& config, const fs::path& draft, const Progress& progress) {
  require_room(config, draft, 0);
  db::Connection connection(config.database.connection, db::Connection::Use::kBatch);
  SiteSnapshot site(connection, media::Store(config.paths.media));
  Manifest manifest{.schema = site.schema()};
  // After the snapshot, so that they have every key that its rows use.
  manifest.note_keys(crypto::Keys::load(config.paths.keys));

  progress("database", 0, 1);
  dump_database(config.database.connection, site.snapshot_id(), draft / kDump);
  site.release_database();
  manifest.sums[kDump] = crypto::sha256_of_file(draft / kDump);
  progress("database", 1, 1);

  const Previous previous(config.backup.directory);
  std::int64_t done = 0;
  for (const std::string& file : site.names()) {
    const std::string name = fs::path(kMedia) / file;
    auto sum = previous.share(name, draft / name);
    if (!sum) {
      require_room(config, draft, fs::file_size(site.folder() / file));
      fs::copy_file(site.folder() / file, draft / name);
      sum = crypto::sha256_of_file(site.folder() / file);
    }
    manifest.sums[name] = *sum;
    progress("files", ++done, std::ssize(site.names()));
  }
  manifest.write(draft);
  return site.lost();
}

}  // namespace

Made make(const Config& config, const Progress& progress) {
  const fs::path& directory = config.backup.directory;
  if (fs::create_directories(directory)) fs::permissions(directory, fs::perms::owner_all);
  const files::Descriptor folder_lock(directory, O_RDONLY);
  if (!folder_lock.try_lock()) throw std::runtime_error("another backup is being made");
  const fs::path draft = directory / ".unfinished";
  fs::remove_all(draft);
  expire(config.backup);  // First too, so that a backup that fails keeps no old one alive.

  Made made;
  while (fs::exists(made.folder = directory / name_for(std::time(nullptr)))) {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  try {
    fs::create_directories(draft / kMedia);
    fs::permissions(draft, fs::perms::owner_all);
    made.lost_files = fill(config, draft, progress);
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
