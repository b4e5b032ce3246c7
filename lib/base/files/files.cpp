#include "lib/base/files/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace breakroom::files {

std::optional<Version> version(const Path& path) {
  struct stat status {};
  const int result = ::stat(path.c_str(), &status);
  if (result != 0 && errno == ENOENT) return std::nullopt;
  checked(result, path.c_str());
  return Version{status.st_ino, status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

std::string read(const Path& path) {
  const Descriptor file(path, O_RDONLY);
  try {
    return file.read_to_end();
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), path);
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
      checked(::chown(draft.c_str(), old.st_uid, old.st_gid), "chown");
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
