// Pixels packed at a byte for each channel, with no padding. A photo takes under half the memory
// and time in this form that it takes as ImageMagick's 16-bit pixels.
#pragma once

#include <cstdint>
#include <vector>

#include "cmd/media/size.h"

namespace breakroom::media {

enum class Channels { kRgb = 3, kRgba = 4 };

struct Raster {
  // A new raster is black and transparent.
  Raster(Size its_size, Channels its_channels)
      : size(its_size), channels(its_channels), bytes(size.pixels() * pixel_bytes()) {}

  std::int64_t pixel_bytes() const { return static_cast<std::int64_t>(channels); }
  std::int64_t row_bytes() const { return size.width * pixel_bytes(); }
  std::uint8_t* at(std::int64_t x, std::int64_t y) {
    return &bytes[y * row_bytes() + x * pixel_bytes()];
  }
  const std::uint8_t* row(std::int64_t y) const { return &bytes[y * row_bytes()]; }

  Size size;
  Channels channels;
  std::vector<std::uint8_t> bytes;
};

// Turns and mirrors by one of EXIF's eight orientations. Any other number changes nothing.
Raster upright(Raster raster, int orientation);
Size upright(Size size, int orientation);

Raster part_of(const Raster& raster, std::int64_t left, std::int64_t top, Size size);

// Averages opaque pixels down to `target`, which is no larger either way.
Raster averaged(const Raster& raster, Size target);

}  // namespace breakroom::media
