#include "cmd/media/video/notes.h"

#include <bit>
#include <string>

#include "cmd/media/bytes.h"
#include "cmd/media/video/probe.h"
#include "lib/base/convert/convert.h"
#include "lib/base/files/descriptor.h"

namespace breakroom::media {
namespace {

using files::checked;

constexpr std::size_t kAacFrameBytes = 2048;
constexpr std::size_t kContainerHeadBytes = 2048;
constexpr std::size_t kCodecHeadBytes = 1 << 20;

// Lets `edit` change the `length` bytes at each offset of the output.
void patch(const std::vector<std::int64_t>& offsets, std::size_t length,
           void (*edit)(std::string&)) {
  const files::Descriptor file(convert::kOutput, O_RDWR);
  for (const std::int64_t offset : offsets) {
    std::string before(length, '\0');
    before.resize(checked(pread(file.fd(), before.data(), before.size(), offset), "read"));
    std::string after = before;
    edit(after);
    if (after != before) checked(pwrite(file.fd(), after.data(), after.size(), offset), "write");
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

// MP4 and WebM let a name be padded with zeros, so no offset moves.
void blank_program_names(std::string& head) {
  struct Field {
    std::string lead;
    std::string name;
  };
  for (const auto& [lead, name] : {Field{"\x4D\x80\x84", "Lavf"}, Field{"\x57\x41\x84", "Lavf"},
                                   Field{"\x8C", "Lavc libopus"}, Field{"", "\x0CLavc libx264"}}) {
    const std::size_t at = head.find(lead + name);
    if (at != std::string::npos) head.replace(at + lead.size(), name.size(), name.size(), '\0');
  }
}

// The comment header of Theora and Vorbis: a vendor, a count, and that many tags.
void blank_xiph_comments(std::string& head) {
  for (const std::string mark : {"\x81theora", "\x03vorbis"}) {
    std::size_t at = head.find(mark);
    if (at == std::string::npos) continue;
    at += mark.size();
    const auto blank_string = [&] {
      const std::size_t length = little_endian(head, at, 4);
      at += 4;
      const std::size_t present = std::min(length, head.size() - at);
      head.replace(at, present, present, ' ');
      at += length;
    };
    blank_string();
    std::size_t count = little_endian(head, at, 4);
    for (at += 4; count > 0 && at + 4 <= head.size(); --count) blank_string();
  }
}

// The HEVCDecoderConfigurationRecord of ISO/IEC 14496-15, at `at`. Its SEI units become filler.
void blank_hevc_record(std::string& head, std::size_t at) {
  constexpr unsigned kFiller = 38;
  std::size_t arrays = big_endian(head, at + 22, 1);
  for (at += 23; arrays > 0; --arrays) {
    const bool is_sei = (big_endian(head, at, 1) & 0x3F) > kFiller;
    std::size_t units = big_endian(head, at + 1, 2);
    for (at += 3; units > 0; --units) {
      const std::size_t length = big_endian(head, at, 2);
      if (is_sei && length >= 3) {
        head.replace(at + 2, length,
                     std::string{kFiller << 1, 1} + std::string(length - 3, '\xFF') + '\x80');
      }
      at += 2 + length;
    }
  }
}

// QuickTime stores the record in a box of its own, and Matroska in the next CodecPrivate element.
void blank_hevc_header(std::string& head) {
  if (const std::size_t codec = head.find("V_MPEGH/ISO/HEVC"); codec != std::string::npos) {
    const std::size_t element = head.find("\x63\xA2", codec);
    if (element == std::string::npos) return;
    const int length_bytes = std::countl_zero(static_cast<std::uint8_t>(head.at(element + 2))) + 1;
    blank_hevc_record(head, element + 2 + length_bytes);
  } else if (const std::size_t box = head.find("hvcC\x01"); box != std::string::npos) {
    blank_hevc_record(head, box + 4);
  }
}

}  // namespace

void blank_aac_notes() {
  patch(audio_offsets_in_output(), kAacFrameBytes, blank_leading_elements);
}

void blank_container_notes() {
  patch({0}, kContainerHeadBytes, blank_program_names);
}

void blank_codec_header_notes(const Movie& movie) {
  if (movie.video.codec == "hevc") patch({0}, kCodecHeadBytes, blank_hevc_header);
  if (movie.video.codec == "theora" || (movie.audio && movie.audio->codec == "vorbis")) {
    patch({0}, kCodecHeadBytes, blank_xiph_comments);
  }
}

}  // namespace breakroom::media
