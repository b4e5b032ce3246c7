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

  // Keeps the shape, and at least one pixel each way.
  Size scaled(double factor) const {
    const auto scale = [&](std::int64_t side) {
      return std::max<std::int64_t>(1, std::llround(static_cast<double>(side) * factor));
    };
    return {scale(width), scale(height)};
  }

  // Shrunk, if need be, to fit a square.
  Size fitted(std::int64_t side) const {
    return scaled(std::min(1.0, static_cast<double>(side) / static_cast<double>(long_side())));
  }
};

}  // namespace breakroom::media
