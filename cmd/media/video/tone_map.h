// FFmpeg's filters for showing HDR in the standard range. They take limited-range frames, and leave
// 8-bit BT.709.
#pragma once

#include <string>

#include "cmd/media/size.h"

namespace breakroom::media {

// In FFmpeg's words.
struct HdrColours {
  std::string matrix;
  std::string primaries;
  std::string transfer;
};

// Maps each pixel by itself, and ends in 4:4:4.
std::string tone_map(const HdrColours& colours);

// Gives nearly the same picture for a third of the work, in 4:2:0. The sides must be even.
std::string fast_tone_map(const HdrColours& colours, Size size);

}  // namespace breakroom::media
