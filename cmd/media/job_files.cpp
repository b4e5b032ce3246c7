#include "cmd/media/job_files.h"

#include "lib/convert/convert.h"
#include "lib/files/descriptor.h"

namespace breakroom::media {

using files::checked;
using files::Descriptor;

std::string read_input(std::size_t most) {
  return read_up_to(Descriptor(convert::kInput, O_RDONLY).fd(), most);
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
