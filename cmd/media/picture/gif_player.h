// Plays a GIF whose pixels must change. Its frames are patches, which may show earlier ones.
#pragma once

#include <functional>
#include <string_view>

#include "cmd/media/picture/raster.h"

namespace breakroom::media {

// Gives each frame as it appears on the canvas, which must hold them all, and its milliseconds.
void play_gif(std::string_view file, Size size, const std::function<void(Raster, int)>& show);

}  // namespace breakroom::media
