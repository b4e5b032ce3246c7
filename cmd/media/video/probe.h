// Asks ffprobe what a video holds.
#pragma once

#include <vector>

#include "cmd/media/video/movie.h"
#include "lib/config/media_limits.h"

namespace breakroom::media {

// Picks the upload's main picture and sound. Refuses a file that has no picture, is cut short or
// passes the limits; from its header, if that tells.
Movie probe(Format format, const MediaLimits& limits);

// The same for an intermediate, whose header is our own.
Movie probe_intermediate(Format format, const MediaLimits& limits);

// The offsets of the sound's packets in the output, which is an MP4.
std::vector<std::int64_t> audio_offsets_in_output();

}  // namespace breakroom::media
