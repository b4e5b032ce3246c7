// Files on disk. Failures throw std::system_error.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>

#include "lib/base/files/descriptor.h"

namespace breakroom::files {

// What tells one file at a path from its replacement.
struct Version {
  ino_t inode = 0;
  std::int64_t mtime_ns = 0;

  friend bool operator==(const Version&, const Version&) = default;
};

std::optional<Version> version(const Path& path);

std::string read(const Path& path);

enum class Durability { kVolatile, kSynced };

// Readers see the old bytes or the new ones, never a part.
void replace(const Path& path, std::string_view bytes, Durability durability, mode_t mode = 0640);

// A volatile `replace`, unless the file has those bytes already.
void replace_if_changed(const Path& path, std::string_view bytes);

}  // namespace breakroom::files
