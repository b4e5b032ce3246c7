// Asks ffprobe what a video holds.
#pragma once

#include <vector>

#include "cmd/media/video/movie.h"
#include "lib/base/config/media_limits.h"

namespace breakroom::media {

// Picks the picture and sound that play. Refuses a file that has no picture, is cut short, leaves
// in doubt what shows, or passes the limits; from its header, if that tells.
Movie probe(Format format, const MediaLimits& limits);

// The NAME=VALUE tag in which an intermediate stores the upload's view. FFmpeg's copy loses it.
std::string view_tag(const View& view);

// Works as `probe` does on an intermediate, whose header is our own.
Movie probe_intermediate(Format format, const MediaLimits& limits);

// The offsets of the sound's packets in the output, which is an MP4.
std::vector<std::int64_t> audio_offsets_in_output();

}  // namespace breakroom::media
