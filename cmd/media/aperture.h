// The clean aperture, by which an MP4, a QuickTime movie or an AVIF crops its picture.
#pragma once

#include <array>
#include <optional>

#include "cmd/media/size.h"

namespace breakroom::media {

// A `clap` box: the width, the height, and the offsets of the centre across and down. Each is a
// numerator and a denominator.
using Aperture = std::array<std::uint32_t, 8>;

// The pixels of `whole` that lie entirely inside the aperture. Absent if there is none.
std::optional<Rect> pixels_inside(const Aperture& aperture, Size whole);

}  // namespace breakroom::media
