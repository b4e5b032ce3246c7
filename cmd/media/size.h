#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace breakroom::media {

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;

  static Size of(std::uint64_t width, std::uint64_t height) {
    return {static_cast<std::int64_t>(width), static_cast<std::int64_t>(height)};
  }

  bool operator==(const Size&) const = default;
  std::int64_t pixels() const { return width * height; }
  std::int64_t long_side() const { return std::max(width, height); }
  double shape() const { return static_cast<double>(width) / static_cast<double>(height); }
  bool fits(Size room) const { return width <= room.width && height <= room.height; }

  // The result has the same shape, and at least one pixel each way.
  Size scaled(double factor) const {
    const auto scale = [&](std::int64_t side) {
      return std::max<std::int64_t>(1, std::llround(static_cast<double>(side) * factor));
    };
    return {scale(width), scale(height)};
  }

  Size fitted(std::int64_t side) const {
    return scaled(std::min(1.0, static_cast<double>(side) / static_cast<double>(long_side())));
  }
};

struct Rect {
  std::int64_t left = 0;
  std::int64_t top = 0;
  Size size;

  bool operator==(const Rect&) const = default;
};

}  // namespace breakroom::media
