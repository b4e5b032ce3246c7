#include "lib/base/files/shared_memory.h"

#include <sys/mman.h>

namespace breakroom::files {

std::shared_ptr<void> map_shared(const Path& path, std::size_t bytes) {
  std::filesystem::create_directories(path.parent_path());
  const Descriptor file(path, O_RDWR | O_CREAT);
  // Allocated now, since a write to a mapped hole on a full disk kills the process.
  void* memory = ::posix_fallocate(file.fd(), 0, static_cast<off_t>(bytes)) != 0
                     ? MAP_FAILED
                     : ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.fd(), 0);
  if (memory == MAP_FAILED) throw std::runtime_error("cannot map " + path.string());
  return {memory, [bytes](void* mapped) { ::munmap(mapped, bytes); }};
}

}  // namespace breakroom::files
