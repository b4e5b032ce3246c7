#include "lib/site/freshness/page_copies.h"

#include <algorithm>
#include <vector>

#include "lib/base/clock.h"

namespace breakroom::freshness {

void sweep_page_copies(const Config& config) {
  namespace fs = std::filesystem;
  std::error_code gone;  // Another worker may be sweeping too.
  std::vector<std::pair<fs::file_time_type, fs::path>> copies;
  for (const auto& entry : fs::directory_iterator(page_copies_folder(config), gone))
    copies.emplace_back(entry.last_write_time(gone), entry.path());
  std::ranges::sort(copies, std::greater());
  const auto oldest = fs::file_time_type::clock::now() - Seconds(20);
  std::uintmax_t bytes = 0;
  for (const auto& [time, path] : copies) {
    if (time < oldest || bytes > 48 << 20) fs::remove(path, gone);
    if (const auto size = fs::file_size(path, gone); !gone) bytes += size;
  }
}

}  // namespace breakroom::freshness
