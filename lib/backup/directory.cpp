#include "lib/backup/directory.h"

#include <algorithm>
#include <array>

#include "lib/clock/clock.h"

namespace breakroom::backup {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNameFormat = "%Y-%m-%dT%H%M%SZ";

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
  // Two hours early, or a timer's drift or a change of the clocks would keep one a day too long.
  const std::time_t oldest = std::time(nullptr) - (Days(config.keep_days) - Hours(2)) / Seconds(1);
  for (const Entry& entry : entries) {
    if (entry.made < oldest) fs::remove_all(entry.folder);
  }
}

}  // namespace breakroom::backup
