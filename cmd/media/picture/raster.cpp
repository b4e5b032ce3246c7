#include "cmd/media/picture/raster.h"

#include <cstring>

namespace breakroom::media {
namespace {

bool is_sideways(int orientation) {
  return orientation >= 5 && orientation <= 8;
}

template <std::int64_t kPixelBytes>
void copy_upright(const Raster& from, Raster& to, int orientation) {
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const std::uint8_t* corner = from.row(from_bottom ? from.size.height - 1 : 0) +
                               (from_right ? from.row_bytes() - kPixelBytes : 0);
  std::int64_t across = from_right ? -kPixelBytes : kPixelBytes;
  std::int64_t down = from_bottom ? -from.row_bytes() : from.row_bytes();
  if (is_sideways(orientation)) std::swap(across, down);

  // A narrow strip at a time, so that the rows which a quarter turn reads stay in the cache.
  constexpr std::int64_t kStrip = 128;
  for (std::int64_t left = 0; left < to.size.width; left += kStrip) {
    const std::int64_t count = std::min(kStrip, to.size.width - left);
    for (std::int64_t y = 0; y < to.size.height; ++y) {
      const std::uint8_t* source = corner + y * down + left * across;
      std::uint8_t* target = to.at(left, y);
      for (std::int64_t x = 0; x < count; ++x) {
        std::memcpy(target + x * kPixelBytes, source + x * across, kPixelBytes);
      }
    }
  }
}

}  // namespace

Size upright(Size size, int orientation) {
  return is_sideways(orientation) ? Size{size.height, size.width} : size;
}

Raster upright(Raster raster, int orientation) {
  if (orientation < 2 || orientation > 8) return raster;
  Raster turned(upright(raster.size, orientation), raster.channels);
  if (raster.channels == Channels::kRgb) {
    copy_upright<3>(raster, turned, orientation);
  } else {
    copy_upright<4>(raster, turned, orientation);
  }
  return turned;
}

Raster part_of(const Raster& raster, std::int64_t left, std::int64_t top, Size size) {
  Raster part(size, raster.channels);
  for (std::int64_t y = 0; y < size.height; ++y)
    std::copy_n(raster.row(top + y) + left * raster.pixel_bytes(), part.row_bytes(), part.at(0, y));
  return part;
}

Raster averaged(const Raster& raster, Size target) {
  Raster small(target, raster.channels);
  const std::int64_t step = raster.pixel_bytes();
  std::vector<std::uint32_t> columns(raster.row_bytes());
  for (std::int64_t y = 0; y < target.height; ++y) {
    const std::int64_t top = y * raster.size.height / target.height;
    const std::int64_t bottom = (y + 1) * raster.size.height / target.height;
    std::ranges::fill(columns, 0);
    for (std::int64_t row = top; row < bottom; ++row) {
      std::transform(columns.begin(), columns.end(), raster.row(row), columns.begin(),
                     std::plus<>());
    }
    for (std::int64_t x = 0; x < target.width; ++x) {
      const std::int64_t left = x * raster.size.width / target.width;
      const std::int64_t right = (x + 1) * raster.size.width / target.width;
      const auto count = static_cast<std::uint32_t>((bottom - top) * (right - left));
      for (std::int64_t channel = 0; channel < step; ++channel) {
        std::uint32_t sum = count / 2;
        for (std::int64_t i = left; i < right; ++i) sum += columns[i * step + channel];
        small.at(x, y)[channel] = static_cast<std::uint8_t>(sum / count);
      }
    }
  }
  return small;
}

}  // namespace breakroom::media
