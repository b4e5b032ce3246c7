// The key that earlier releases took and this one does not: `backup.encrypt`.
#pragma once

#include <stdexcept>
#include <string>

#include "lib/base/files/files.h"

namespace breakroom {

inline constexpr const char* kRemovedKey = "backup.encrypt";

// Reading a config throws this if the key is its only fault.
class RemovedKey : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A config's text without the key, and without what the example said of it. All else stays byte for
// byte. A text that lacks the key, or is not TOML, comes back as it is.
std::string without_removed_key(const std::string& toml);

// Takes the key out of the file, which keeps its owner and mode. Returns false if it had none.
bool drop_removed_key(const files::Path& config);

}  // namespace breakroom
