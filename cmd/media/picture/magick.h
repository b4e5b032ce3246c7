// ImageMagick under our own policy.
#pragma once

#include <Magick++.h>

#include <string>
#include <string_view>

#include "cmd/media/picture/raster.h"
#include "lib/base/config/media_limits.h"

namespace breakroom::media {

// Call once, before any other use of Magick++. Enables the listed coders only.
void start_magick(const MediaLimits& limits);

// A file's first frame, or all but its pixels, as read by the named coder.
Magick::Image read_first_frame(const std::string& coder, std::string_view file);
Magick::Image read_header(const std::string& coder, std::string_view file);

Magick::Image image_of(const Raster& raster);

// The image's values as they are, whatever its colour space.
Raster raster_of(Magick::Image& image);

Size size_of(const Magick::Image& image);
bool has_alpha(const Magick::Image& image);

}  // namespace breakroom::media
