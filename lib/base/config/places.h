// Where this release is installed.
#pragma once

#include <filesystem>

namespace breakroom {

struct Places {
  std::filesystem::path prefix;
  std::filesystem::path share;
  std::filesystem::path libexec;
};

// Starts from the running program, since `cmake --install --prefix` may differ from the build's.
Places installed_places();

}  // namespace breakroom
