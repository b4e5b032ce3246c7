// File descriptors that close themselves. Failures throw std::system_error.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace breakroom::files {

using Path = std::filesystem::path;

// The result of a system call, unless it failed.
template <class Number>
Number checked(Number result, const char* action) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), action);
  return result;
}

class Descriptor {
 public:
  // Opens a file or folder, which no child process inherits.
  Descriptor(const Path& path, int flags, mode_t mode = 0640);
  // Owns what a system call returned. A negative number is nothing to close.
  explicit Descriptor(long number) : fd_(static_cast<int>(number)) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() { close(); }

  int fd() const { return fd_; }
  void close();
  std::string read_to_end() const;
  void write(std::string_view bytes) const;
  void sync() const;
  void set_mtime(timespec time) const;
  void lock() const;
  bool try_lock() const;

 private:
  int fd_;
};

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe make_pipe(int flags = 0);

}  // namespace breakroom::files
