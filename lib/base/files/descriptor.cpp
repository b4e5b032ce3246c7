#include "lib/base/files/descriptor.h"

#include <sys/file.h>
#include <sys/stat.h>

#include <array>

namespace breakroom::files {

Descriptor::Descriptor(const Path& path, int flags, mode_t mode)
    : fd_(checked(::open(path.c_str(), flags | O_CLOEXEC, mode), path.c_str())) {}

void Descriptor::close() {
  if (fd_ >= 0) ::close(std::exchange(fd_, -1));
}

std::string Descriptor::read_to_end() const {
  std::string bytes;
  for (std::array<char, 1 << 14> block{};;) {
    const ssize_t count =
        checked(TEMP_FAILURE_RETRY(::read(fd_, block.data(), block.size())), "read");
    if (count == 0) return bytes;
    bytes.append(block.data(), count);
  }
}

void Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    bytes.remove_prefix(checked(::write(fd_, bytes.data(), bytes.size()), "write"));
  }
}

void Descriptor::sync() const {
  checked(::fsync(fd_), "fsync");
}

void Descriptor::set_mtime(timespec time) const {
  const timespec times[] = {time, time};
  checked(::futimens(fd_, times), "futimens");
}

void Descriptor::lock() const {
  checked(::flock(fd_, LOCK_EX), "flock");
}

bool Descriptor::try_lock() const {
  return ::flock(fd_, LOCK_EX | LOCK_NB) == 0;
}

Pipe make_pipe(int flags) {
  std::array<int, 2> ends{};
  checked(::pipe2(ends.data(), O_CLOEXEC | flags), "pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace breakroom::files
