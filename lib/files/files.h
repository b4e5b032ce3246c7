// Files on disk. Failures throw std::system_error.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace breakroom::files {

using Path = std::filesystem::path;

// An open file or folder, which no child process inherits.
class Descriptor {
 public:
  Descriptor(const Path& path, int flags, mode_t mode = 0640);
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor();

  int fd() const { return fd_; }
  void write(std::string_view bytes) const;
  void sync() const;
  void set_mtime(timespec time) const;
  void lock() const;
  bool try_lock() const;

 private:
  int fd_;
};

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
