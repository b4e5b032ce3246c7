// Picks the picture and the sound that a player would play.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "cmd/media/sniff.h"
#include "cmd/media/video/tracks.h"

namespace breakroom::media {

struct Selection {
  int video = 0;  // The indexes of FFmpeg's streams.
  std::optional<int> audio;
  Track picture;  // What the container says of `video`.
};

// Picks from ffprobe's list of the upload's streams. Refuses a file that has no picture, or does
// not make plain which one shows.
Selection select_streams(const nlohmann::json& streams, Format format);

}  // namespace breakroom::media
