// What doctor says of the backups without failing the site: these are the operator's choices.
#include <algorithm>

#include "cmd/admin/doctor/checks.h"
#include "lib/base/process/run.h"
#include "lib/site/backup/directory.h"
#include "lib/site/backup/manifest.h"

namespace breakroom::admin {

std::string note_encryption(Call& call) {
  const Config::Backup& config = call.config().backup;
  if (!config.encrypt) {
    return "backups are not encrypted, so whoever has one can read every post. Set backup.encrypt "
           "= true in the config";
  }
  run_program({"age", "--version"});
  const auto plain = std::ranges::count_if(backup::list(config.directory), [](const auto& entry) {
    return std::filesystem::exists(entry.folder / backup::kDump);
  });
  if (plain == 0) return "backups are encrypted";
  return "new backups are encrypted. Plain ones that have yet to expire: " + std::to_string(plain);
}

std::string note_offsite(Call& call) {
  const auto copied = backup::last_offsite_copy(call.config().backup.directory);
  if (!copied) {
    return "no copy of the backups off this host is recorded. The manual's backup.md shows how to "
           "send one each night";
  }
  const std::int64_t hours = Seconds(std::time(nullptr) - *copied) / Hours(1);
  return "the backups were last copied off this host " + std::to_string(hours) + " hours ago" +
         (hours < kStaleBackupHours ? "" : ". Find out why the nightly copy has stopped");
}

}  // namespace breakroom::admin
