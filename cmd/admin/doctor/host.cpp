// The checks of this host's files and programs.
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cmd/admin/doctor/checks.h"
#include "lib/base/convert/convert.h"
#include "lib/base/process/run.h"
#include "lib/site/backup/directory.h"

namespace breakroom::admin {
namespace {

namespace fs = std::filesystem;

struct stat status_of(const fs::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) {
    throw std::system_error(errno, std::generic_category(), path);
  }
  return status;
}

// Quotes a path for a command that the operator will paste.
std::string shell_word(const fs::path& path) {
  std::string word = "'";
  for (const char letter : path.string()) {
    word += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return word + "'";
}

void require_closed(const fs::path& path, mode_t forbidden, const std::string& mode) {
  if ((status_of(path).st_mode & forbidden) == 0) return;
  throw Fault("others can read " + path.string(), "chmod " + mode + " " + shell_word(path));
}

void require_writable(const fs::path& folder) {
  status_of(folder);
  if (::access(folder.c_str(), R_OK | W_OK | X_OK) == 0) return;
  throw Fault(
      "the site cannot write in " + folder.string(),
      "chown -R breakroom: " + shell_word(folder) + " && chmod u+rwx " + shell_word(folder));
}

// An installed site shares its media with nginx through a group. A private one runs as one user.
void require_nginx_in_group(const fs::path& media, const fs::path& config) {
  const group* readers = ::getgrgid(status_of(media).st_gid);
  if (readers == nullptr || std::string_view(readers->gr_name) != "breakroom") return;
  if (readers->gr_mem[0] == nullptr || (status_of(media).st_mode & S_IXGRP) == 0) {
    throw Fault("nginx cannot read " + media.string(), "run `breakroom setup`");
  }
  if (status_of(config).st_gid == readers->gr_gid) {
    throw Fault("the config belongs to nginx's group", "run `breakroom setup`");
  }
}

}  // namespace

// The worker's own check, which loads the templates and the operator's texts as the site's user.
std::string check_pages(Call& call) {
  const Config& config = call.config();
  run_program({config.paths.media_helper.parent_path() / "breakroom-fcgi", "--check",
               fs::absolute(call.config_path())});
  return "the templates and the site's texts load";
}

std::string check_permissions(Call& call) {
  const Config& config = call.config();
  if (fs::exists(config.paths.keys)) require_closed(config.paths.keys, S_IRWXG | S_IRWXO, "600");
  if (!config.mail.password.empty() ||
      config.database.connection.find("password") != std::string::npos ||
      config.database.connection.find('@') != std::string::npos) {
    require_closed(call.config_path(), S_IRWXO, "640");
  }
  const media::Store store = call.store();
  require_closed(store.root(), S_IRWXO, "750");
  for (const fs::path& folder : {store.root(), store.root() / "boards", store.root() / "public",
                                 store.withheld(), store.sources(), store.jobs()}) {
    require_writable(folder);
  }
  for (const auto& board : fs::directory_iterator(store.root() / "boards")) require_writable(board);
  require_nginx_in_group(store.root(), call.config_path());
  if (fs::exists(config.backup.directory)) {
    require_closed(config.backup.directory, S_IRWXO, "700");
    require_writable(config.backup.directory);
  }
  return "the keys, the media and the backups are closed to others";
}

std::string check_disk(Call& call) {
  const Config& config = call.config();
  std::string found;
  for (const fs::path& folder : {config.paths.media, config.backup.directory}) {
    if (folder == config.backup.directory && !fs::exists(folder)) continue;
    const auto free = static_cast<std::int64_t>(fs::space(folder).available >> 20);
    const std::string text = std::to_string(free) + " MB free in " + folder.string();
    if (free < config.limits.free_megabytes + config.media.video_megabytes) {
      throw Fault("only " + text,
                  "make room, or lower backup.keep_days or the boards' --max-threads: uploads and "
                  "backups stop at limits.free_megabytes");
    }
    found += (found.empty() ? "" : ", ") + text;
  }
  return found;
}

std::string check_media_helper(Call& call) {
  const Config& config = call.config();
  const media::JobFolder job(call.store());
  fs::copy_file(config.paths.share / "static/sample.jpg", job.path() / convert::kInput);
  convert::prepare({config.paths.media_helper, config.media}, job.path(), "sample.jpg", false);
  return "it converts a picture";
}

std::string check_backups(Call& call) {
  try {
    run_program({"age", "--version"});
  } catch (const std::exception& error) {
    throw Fault(error.what(), "install age, which encrypts the backups");
  }
  const auto entries = backup::list(call.config().backup.directory);
  // With none, the wait counts from when the keys were made.
  const fs::path& keys = call.config().paths.keys;
  const std::time_t now = std::time(nullptr);
  const std::time_t since = !entries.empty()   ? entries.back().made
                            : fs::exists(keys) ? status_of(keys).st_mtime
                                               : now;
  const std::int64_t hours = Seconds(now - since) / Hours(1);
  std::string found =
      entries.empty() ? "none yet" : "the newest is " + std::to_string(hours) + " hours old";
  if (hours < kStaleBackupHours) return found;
  throw Fault(found, "run `breakroom backup`, and read `journalctl -u breakroom-backup`");
}

}  // namespace breakroom::admin
