#include "cmd/media/aperture.h"

#include <utility>

namespace breakroom::media {
namespace {

// Returns the first pixel and the one after the last, along the axis 0 (across) or 1 (down).
std::pair<std::int64_t, std::int64_t> edges(const Aperture& aperture, std::size_t axis,
                                            std::int64_t side) {
  constexpr double kRoundingError = 1e-6;
  const auto fraction = [&](std::size_t index) {
    return static_cast<std::int32_t>(aperture.at(2 * index)) /
           static_cast<double>(aperture.at(2 * index + 1));
  };
  const double length = fraction(axis);
  const double start = (static_cast<double>(side) - length) / 2 + fraction(2 + axis);
  return {std::max<std::int64_t>(0, std::llround(std::ceil(start - kRoundingError))),
          std::min<std::int64_t>(side, std::llround(std::floor(start + length + kRoundingError)))};
}

}  // namespace

std::optional<Rect> pixels_inside(const Aperture& aperture, Size whole) {
  for (std::size_t denominator = 1; denominator < aperture.size(); denominator += 2) {
    if (aperture.at(denominator) == 0) return std::nullopt;
  }
  const auto [left, right] = edges(aperture, 0, whole.width);
  const auto [top, bottom] = edges(aperture, 1, whole.height);
  if (left >= right || top >= bottom) return std::nullopt;
  return Rect{left, top, {right - left, bottom - top}};
}

}  // namespace breakroom::media
