#include "lib/files/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace breakroom::files {
namespace {

void check(bool succeeded, const char* action) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), action);
}

}  // namespace

Descriptor::Descriptor(const Path& path, int flags, mode_t mode)
    : fd_(::open(path.c_str(), flags | O_CLOEXEC, mode)) {
  check(fd_ >= 0, path.c_str());
}

Descriptor::~Descriptor() {
  if (fd_ >= 0) ::close(fd_);
}

void Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(fd_, bytes.data(), bytes.size());
    check(written >= 0, "write");
    bytes.remove_prefix(written);
  }
}

void Descriptor::sync() const {
  check(::fsync(fd_) == 0, "fsync");
}

void Descriptor::set_mtime(timespec time) const {
  const timespec times[] = {time, time};
  check(::futimens(fd_, times) == 0, "futimens");
}

void Descriptor::lock() const {
  check(::flock(fd_, LOCK_EX) == 0, "flock");
}

bool Descriptor::try_lock() const {
  return ::flock(fd_, LOCK_EX | LOCK_NB) == 0;
}

std::optional<Version> version(const Path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) {
    check(errno == ENOENT, path.c_str());
    return std::nullopt;
  }
  return Version{status.st_ino, status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

std::string read(const Path& path) {
  const Descriptor file(path, O_RDONLY);
  std::string bytes;
  for (std::array<char, 1 << 14> block{};;) {
    const ssize_t count = TEMP_FAILURE_RETRY(::read(file.fd(), block.data(), block.size()));
    check(count >= 0, path.c_str());
    if (count == 0) return bytes;
    bytes.append(block.data(), count);
  }
}

void replace(const Path& path, std::string_view bytes, Durability durability, mode_t mode) {
  const Path folder = std::filesystem::absolute(path).parent_path();
  const Path draft = folder / ("." + path.filename().string() + "." + std::to_string(::gettid()));
  try {
    const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC, mode);
    file.write(bytes);
    if (durability == Durability::kSynced) file.sync();
    // When root replaces the service's file, the service must still be able to read it.
    struct stat old {};
    if (::geteuid() == 0 && ::stat(path.c_str(), &old) == 0) {
      check(::chown(draft.c_str(), old.st_uid, old.st_gid) == 0, "chown");
    }
    std::filesystem::rename(draft, path);
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
  if (durability == Durability::kSynced) Descriptor(folder, O_RDONLY).sync();
}

void replace_if_changed(const Path& path, std::string_view bytes) {
  if (!version(path) || read(path) != bytes) replace(path, bytes, Durability::kVolatile);
}

}  // namespace breakroom::files
