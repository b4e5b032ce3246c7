// Plays an APNG. ImageMagick sees only its first frame, and FFmpeg cannot blend frames of 16 bits
// or of small palettes, so each frame goes to libpng as a PNG of its own.
#pragma once

#include "cmd/media/picture/animation.h"
#include "cmd/media/picture/png_chunks.h"

namespace breakroom::media {

// Adds each frame, as it appears on a canvas of the given size. Refuses a file that holds another
// number of frames than `stated_frames`.
void play_apng(const std::vector<PngChunk>& chunks, Size size, std::int64_t stated_frames,
               Animation& animation);

}  // namespace breakroom::media
