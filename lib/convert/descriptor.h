// File descriptors that close themselves.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

namespace breakroom::convert {

// The result of a system call, unless it failed: then throws std::system_error.
template <class Number>
Number checked(Number result, const char* action) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), action);
  return result;
}

class Descriptor {
 public:
  explicit Descriptor(long number) : number_(static_cast<int>(number)) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() { close(); }

  int get() const { return number_; }
  void close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
  }

 private:
  int number_;
};

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

inline Pipe make_pipe(int flags = 0) {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC | flags), "pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace breakroom::convert
