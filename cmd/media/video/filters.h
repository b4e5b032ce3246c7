// FFmpeg's filters and colour tags for showing a video as its device did.
#pragma once

#include "cmd/media/video/ffmpeg.h"
#include "cmd/media/video/movie.h"

namespace breakroom::media {

// To what shows, as opaque, progressive, standard-range 8-bit 4:2:0 with square pixels. FFmpeg
// itself applies the turn. The input must be opened with `decoding_options`.
std::string conversion_filters(const VideoStream& video, Size target);

// The same to 8-bit RGB.
std::string thumbnail_filters(const VideoStream& video, Size target);

// The tags for the converted stream, or for a copied one.
Options colour_tags(const VideoStream& video, bool converted);

}  // namespace breakroom::media
