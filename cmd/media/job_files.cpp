#include "cmd/media/job_files.h"

#include <sys/mman.h>

#include "lib/base/convert/convert.h"
#include "lib/base/files/descriptor.h"

namespace breakroom::media {

using files::checked;
using files::Descriptor;

std::string read_input(std::size_t most) {
  return read_up_to(Descriptor(convert::kInput, O_RDONLY).fd(), most);
}

MappedInput::MappedInput()
    : length_(std::filesystem::file_size(convert::kInput)),
      start_(mmap(nullptr, length_, PROT_READ, MAP_PRIVATE,
                  Descriptor(convert::kInput, O_RDONLY).fd(), 0)) {
  if (start_ == MAP_FAILED) checked(-1, "mmap");
}

MappedInput::~MappedInput() {
  munmap(start_, length_);
}

std::string read_up_to(int descriptor, std::size_t most) {
  std::string bytes(most, '\0');
  std::size_t filled = 0;
  while (filled < most) {
    const ssize_t count = checked(read(descriptor, &bytes[filled], most - filled), "read");
    if (count == 0) break;
    filled += count;
  }
  bytes.resize(filled);
  return bytes;
}

void write_file(const char* name, std::string_view bytes) {
  Descriptor(name, O_WRONLY | O_TRUNC).write(bytes);
}

}  // namespace breakroom::media
