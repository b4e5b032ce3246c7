#include "cmd/media/video/notes.h"

#include <string>

#include "cmd/media/bytes.h"
#include "cmd/media/video/probe.h"
#include "lib/convert/convert.h"
#include "lib/convert/descriptor.h"

namespace breakroom::media {
namespace {

using convert::checked;

// Lets `edit` change the 2 KB at each offset of the output.
void patch(const std::vector<std::int64_t>& offsets, void (*edit)(std::string&)) {
  const convert::Descriptor file(checked(open(convert::kOutput, O_RDWR), "open"));
  for (const std::int64_t offset : offsets) {
    std::string before(2048, '\0');
    before.resize(checked(pread(file.get(), before.data(), before.size(), offset), "read"));
    std::string after = before;
    edit(after);
    if (after != before) checked(pwrite(file.get(), after.data(), after.size(), offset), "write");
  }
}

// The syntax is that of raw_data_block in ISO/IEC 14496-3. Positions are in bits.
void blank_leading_elements(std::string& frame) {
  constexpr unsigned kData = 4;
  constexpr unsigned kFill = 6;
  std::size_t at = 0;
  const auto take = [&](int count) {
    std::size_t value = 0;
    for (; count > 0; --count, ++at) {
      value = value << 1 | (big_endian(frame, at / 8, 1) >> (7 - at % 8) & 1);
    }
    return value;
  };
  const auto blank = [&](std::size_t count) {
    for (; count > 0; --count, ++at) {
      frame.at(at / 8) = static_cast<char>(frame.at(at / 8) & ~(0x80 >> at % 8));
    }
  };
  while (at / 8 + 4 < frame.size()) {
    const std::size_t element = take(3);
    if (element == kData) {
      take(4);
      const bool aligned = take(1) == 1;
      std::size_t length = take(8);
      if (length == 255) length += take(8);
      if (aligned) at = (at + 7) / 8 * 8;
      blank(length * 8);
    } else if (element == kFill) {
      std::size_t length = take(4);
      if (length == 15) length += take(8) - 1;
      if (length == 0) continue;
      // The other kinds of payload, such as loudness, belong to the sound.
      const std::size_t kind = take(4);
      at -= 4;
      if (kind <= 2) {
        blank(length * 8);
      } else {
        at += length * 8;
      }
    } else {
      return;
    }
  }
}

// A Matroska string may be padded with zeros, so no offset moves.
void blank_program_names(std::string& head) {
  for (const char* element : {"\x4D\x80\x84Lavf", "\x57\x41\x84Lavf"}) {
    const std::size_t at = head.find(element);
    if (at != std::string::npos) head.replace(at + 3, 4, 4, '\0');
  }
}

}  // namespace

void blank_aac_notes() {
  patch(audio_offsets_in_output(), blank_leading_elements);
}

void blank_webm_notes() {
  patch({0}, blank_program_names);
}

}  // namespace breakroom::media
