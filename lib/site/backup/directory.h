// The folder of backups. Each is named for its time in UTC, such as 2026-01-31T033000Z.
#pragma once

#include <ctime>
#include <optional>
#include <vector>

#include "lib/base/config/config.h"
#include "lib/base/files/files.h"

namespace breakroom::backup {

struct Entry {
  files::Path folder;
  std::time_t made = 0;
};

std::string name_for(std::time_t time);

// Lists the oldest first. Nothing with another kind of name is listed, or ever removed.
std::vector<Entry> list(const files::Path& directory);

// Removes the backups that are past their time, but never the newest.
void expire(const Config::Backup& config);

// Notes that the backups have just been copied off the host. Throws if there are none.
void note_offsite_copy(const files::Path& directory);
std::optional<std::time_t> last_offsite_copy(const files::Path& directory);

}  // namespace breakroom::backup
