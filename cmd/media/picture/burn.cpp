#include "cmd/media/picture/burn.h"

#include <algorithm>

namespace breakroom::media {
namespace {

using convert::kWholeSide;

// From `first` up to `end`, along one side.
struct Run {
  std::int64_t first;
  std::int64_t end;

  std::int64_t length() const { return end - first; }
};

Run touched(int from, int to, std::int64_t side) {
  return {from * side / kWholeSide, (to * side + kWholeSide - 1) / kWholeSide};
}

// At least one pixel.
Run within(int from, int to, std::int64_t side) {
  const std::int64_t first = std::min(side - 1, (from * side + kWholeSide - 1) / kWholeSide);
  return {first, std::max(first + 1, to * side / kWholeSide)};
}

void paint_black(Raster& raster, const convert::Area& area) {
  const Run across = touched(area.left, area.right, raster.size.width);
  const Run down = touched(area.top, area.bottom, raster.size.height);
  std::vector<std::uint8_t> black(across.length() * raster.pixel_bytes());
  if (raster.channels == Channels::kRgba) {
    for (std::size_t alpha = 3; alpha < black.size(); alpha += 4) black[alpha] = 255;
  }
  for (std::int64_t y = down.first; y < down.end; ++y)
    std::ranges::copy(black, raster.at(across.first, y));
}

}  // namespace

Size burnt(Size size, const convert::Retouch& retouch) {
  const convert::Area& crop = retouch.crop;
  return {within(crop.left, crop.right, size.width).length(),
          within(crop.top, crop.bottom, size.height).length()};
}

Raster burnt(Raster raster, const convert::Retouch& retouch) {
  for (const convert::Area& cover : retouch.covers) paint_black(raster, cover);
  const convert::Area& crop = retouch.crop;
  if (crop == convert::Area()) return raster;
  return part_of(raster, within(crop.left, crop.right, raster.size.width).first,
                 within(crop.top, crop.bottom, raster.size.height).first,
                 burnt(raster.size, retouch));
}

}  // namespace breakroom::media
