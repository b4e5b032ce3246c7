#include "lib/site/backup/backup.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::backup {

namespace fs = std::filesystem;

void verify(const fs::path& folder, const Manifest& manifest, const Progress& progress) {
  std::int64_t done = 0;
  for (const auto& [name, sum] : manifest.sums) {
    const fs::path file = folder / name;
    if (!fs::is_regular_file(fs::symlink_status(file)) || crypto::sha256_of_file(file) != sum) {
      throw std::runtime_error(file.string() + " is missing or damaged");
    }
    progress("checked", ++done, std::ssize(manifest.sums));
  }
}

}  // namespace breakroom::backup
