#include "cmd/media/job_files.h"

#include "lib/convert/convert.h"
#include "lib/convert/descriptor.h"

namespace breakroom::media {

using convert::checked;
using convert::Descriptor;

std::string read_input(std::size_t most) {
  return read_up_to(Descriptor(checked(open(convert::kInput, O_RDONLY), "open")).get(), most);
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
  const Descriptor file(checked(open(name, O_WRONLY | O_TRUNC), "open"));
  while (!bytes.empty()) {
    bytes.remove_prefix(checked(write(file.get(), bytes.data(), bytes.size()), "write"));
  }
}

}  // namespace breakroom::media
