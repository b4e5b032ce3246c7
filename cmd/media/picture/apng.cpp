#include "cmd/media/picture/apng.h"

#include <png.h>
#include <zlib.h>

#include "cmd/media/bytes.h"
#include "cmd/media/confine/confine.h"

namespace breakroom::media {
namespace {

enum class Disposal { kKeep, kClear, kRestore };

struct Frame {
  Size size;
  std::int64_t left = 0;
  std::int64_t top = 0;
  int milliseconds = 0;
  Disposal disposal = Disposal::kKeep;
  bool blends = false;
  std::string compressed;
};

Frame frame_of(std::string_view control, Size canvas) {
  const std::uint32_t denominator = big_endian(control, 22, 2);
  Frame frame{.size = {big_endian(control, 4, 4), big_endian(control, 8, 4)},
              .left = big_endian(control, 12, 4),
              .top = big_endian(control, 16, 4),
              .milliseconds = static_cast<int>(std::lround(big_endian(control, 20, 2) * 1000.0 /
                                                           (denominator == 0 ? 100 : denominator))),
              .disposal = static_cast<Disposal>(big_endian(control, 24, 1)),
              .blends = big_endian(control, 25, 1) == 1};
  require_intact(frame.left + frame.size.width <= canvas.width &&
                 frame.top + frame.size.height <= canvas.height);
  return frame;
}

// Pixels before the first fcTL are a stand-in for old viewers, and no frame.
std::vector<Frame> frames_of(const std::vector<PngChunk>& chunks, Size canvas) {
  std::vector<Frame> frames;
  for (const auto& [type, data] : chunks) {
    if (type == "fcTL") frames.push_back(frame_of(data, canvas));
    if (frames.empty()) continue;
    if (type == "IDAT") frames.back().compressed += data;
    if (type == "fdAT") frames.back().compressed += data.substr(4);
  }
  return frames;
}

std::string chunk(const std::string& type, std::string_view data) {
  const std::string body = type + std::string(data);
  return big_endian_bytes(data.size(), 4) + body +
         big_endian_bytes(crc32_z(0, unsigned_data(body), body.size()), 4);
}

// The chunks that all frames share, from the part of IHDR that follows the size.
struct Encoding {
  std::string header;
  std::string palette;
};

Encoding encoding_of(const std::vector<PngChunk>& chunks) {
  Encoding encoding{std::string(chunks.at(0).data.substr(8, 5)), ""};
  for (const char* type : {"PLTE", "tRNS"}) {
    if (const auto data = find_chunk(chunks, type)) {
      encoding.palette += chunk(type, data->substr(0, std::size_t{3} * PNG_MAX_PALETTE_LENGTH));
    }
  }
  return encoding;
}

Raster decode(const Frame& frame, const Encoding& encoding) {
  const std::string size =
      big_endian_bytes(frame.size.width, 4) + big_endian_bytes(frame.size.height, 4);
  const std::string file = "\x89PNG\r\n\x1A\n" + chunk("IHDR", size + encoding.header) +
                           encoding.palette + chunk("IDAT", frame.compressed) + chunk("IEND", "");
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_image*)> owner(&png, png_image_free);
  require_intact(png_image_begin_read_from_memory(&png, file.data(), file.size()) != 0);
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Or else libpng takes 16 bits for linear light.
  Raster patch(frame.size, Channels::kRgba);
  require_intact(png_image_finish_read(&png, nullptr, patch.bytes.data(), 0, nullptr) != 0);
  return patch;
}

void blend(const std::uint8_t* over, std::uint8_t* under) {
  const int upper = over[3] * 255;
  const int lower = under[3] * (255 - over[3]);
  const int both = upper + lower;
  if (upper == 0) return;
  for (int i = 0; i < 3; ++i) under[i] = (over[i] * upper + under[i] * lower + both / 2) / both;
  under[3] = (both + 127) / 255;
}

void draw(const Raster& patch, const Frame& frame, bool blends, Raster& canvas) {
  for (std::int64_t y = 0; y < patch.size.height; ++y) {
    std::uint8_t* target = canvas.at(frame.left, frame.top + y);
    if (blends) {
      for (std::int64_t i = 0; i < patch.row_bytes(); i += 4) blend(patch.row(y) + i, target + i);
    } else {
      std::copy_n(patch.row(y), patch.row_bytes(), target);
    }
  }
}

}  // namespace

void play_apng(const std::vector<PngChunk>& chunks, Size size, std::int64_t stated_frames,
               Animation& animation) {
  const std::vector<Frame> frames = frames_of(chunks, size);
  require_intact(std::ssize(frames) == stated_frames);
  const Encoding encoding = encoding_of(chunks);
  Raster canvas(size, Channels::kRgba);
  for (const Frame& frame : frames) {
    Raster shown = canvas;
    draw(decode(frame, encoding), frame, frame.blends, shown);
    if (frame.disposal == Disposal::kClear) {
      draw(Raster(frame.size, Channels::kRgba), frame, false, canvas);
    } else if (frame.disposal != Disposal::kRestore) {
      canvas = shown;
    }
    animation.add(std::move(shown), frame.milliseconds);
  }
}

}  // namespace breakroom::media
