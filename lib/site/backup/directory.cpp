#include "lib/site/backup/directory.h"

#include <algorithm>
#include <array>

#include "lib/base/clock.h"

namespace breakroom::backup {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNameFormat = "%Y-%m-%dT%H%M%SZ";
constexpr const char* kOffsiteStamp = ".offsite";

}  // namespace

std::string name_for(std::time_t time) {
  std::tm parts{};
  std::array<char, 32> name{};
  return {name.data(),
          std::strftime(name.data(), name.size(), kNameFormat, ::gmtime_r(&time, &parts))};
}

std::vector<Entry> list(const fs::path& directory) {
  std::vector<Entry> entries;
  if (!fs::exists(directory)) return entries;
  for (const auto& entry : fs::directory_iterator(directory)) {
    std::tm parts{};
    const char* rest = ::strptime(entry.path().filename().c_str(), kNameFormat, &parts);
    if (rest == nullptr) continue;
    const std::time_t made = ::timegm(&parts);
    if (entry.path().filename() == name_for(made)) entries.push_back({entry.path(), made});
  }
  std::ranges::sort(entries, {}, &Entry::made);
  return entries;
}

void expire(const Config::Backup& config) {
  std::vector<Entry> entries = list(config.directory);
  if (!entries.empty()) entries.pop_back();
  // Two hours early, or a timer's drift or a change of the clocks would leave one a day too long.
  const std::time_t oldest = std::time(nullptr) - (Days(config.keep_days) - Hours(2)) / Seconds(1);
  for (const Entry& entry : entries) {
    if (entry.made < oldest) fs::remove_all(entry.folder);
  }
}

void note_offsite_copy(const fs::path& directory) {
  if (list(directory).empty()) {
    throw std::runtime_error(directory.string() + " has no backup that could have been copied");
  }
  files::replace(directory / kOffsiteStamp, "", files::Durability::kSynced);
}

std::optional<std::time_t> last_offsite_copy(const fs::path& directory) {
  const auto stamp = files::version(directory / kOffsiteStamp);
  if (!stamp) return std::nullopt;
  return std::chrono::nanoseconds(stamp->mtime_ns) / Seconds(1);
}

}  // namespace breakroom::backup
