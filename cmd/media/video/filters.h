// FFmpeg's filters and colour tags for showing a video as its device did.
#pragma once

#include "cmd/media/video/ffmpeg.h"
#include "cmd/media/video/movie.h"

namespace breakroom::media {

// These filters convert what shows to opaque, progressive, standard-range 8-bit 4:2:0 with square
// pixels. FFmpeg itself applies the turn. The input must be opened with `decoding_options`.
std::string conversion_filters(const VideoStream& video, Size target);

// Works as `conversion_filters` does, but ends in 8-bit RGB.
std::string thumbnail_filters(const VideoStream& video, Size target);

// The tags for the converted stream, or for a copied one.
Options colour_tags(const VideoStream& video, bool converted);

}  // namespace breakroom::media
