// ImageMagick under our own policy.
#pragma once

#include <Magick++.h>

#include <string>
#include <string_view>

#include "cmd/media/size.h"
#include "lib/config/media_limits.h"

namespace breakroom::media {

// Call once, before any other use of Magick++. Enables the listed coders only.
void start_magick(const MediaLimits& limits);

// The upload's first frame, or only its size, as read by the named coder.
Magick::Image read_first_frame(const std::string& coder);
Size read_size(const std::string& coder);

// `channels` is "RGB" or "RGBA", with a byte for each.
Magick::Image image_of(Size size, const char* channels, const void* pixels);

Size size_of(const Magick::Image& image);

}  // namespace breakroom::media
