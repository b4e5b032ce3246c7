#include "lib/base/config/places.h"

namespace breakroom {

Places installed_places() {
  namespace fs = std::filesystem;
  const auto under = [](const fs::path& prefix) {
    return Places{prefix, prefix / DATA_DIR / "breakroom", prefix / LIBEXEC_DIR / "breakroom"};
  };
  std::error_code not_there;
  fs::path folder = fs::read_symlink("/proc/self/exe", not_there);
  while (folder.has_relative_path()) {
    folder = folder.parent_path();
    if (fs::exists(under(folder).libexec / "breakroom-fcgi", not_there)) return under(folder);
  }
  return under(PREFIX);
}

}  // namespace breakroom
