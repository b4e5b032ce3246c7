// JPEG to and from packed RGB, through TurboJPEG.
#pragma once

#include <string>
#include <string_view>

#include "cmd/media/picture/raster.h"

namespace breakroom::media {

// Decodes a colour JPEG of the given size that is not CMYK. Refuses one that has lost pixels.
Raster decode_jpeg(std::string_view file, Size size);

enum class Chroma { kFull, kHalved };

std::string encode_jpeg(const Raster& rgb, int quality, Chroma chroma);

}  // namespace breakroom::media
