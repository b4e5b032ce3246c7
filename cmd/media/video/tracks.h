// What a container tells players about each track. FFmpeg 5 reports next to none of it, and no
// version reports it all, so it is read here. A header that stops short throws std::out_of_range.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "cmd/media/size.h"

namespace breakroom::media {

struct Track {
  bool enabled = true;
  bool silent = false;       // Its volume is 0.
  int layer = 0;             // A lower one is drawn in front.
  Size stated;               // The size of a frame, before the crop.
  std::optional<Rect> crop;  // What stays of `stated`, which may be all of it.
  // The shape of a pixel of the cropped picture, where it follows from the size at which that is
  // displayed. FFmpeg's versions disagree on it.
  std::optional<double> pixel_aspect;
  bool masked = false;  // It hides a part in a way that `crop` cannot express.
  bool declares_alpha = false;
  bool stereoscopic = false;
  bool redescribed = false;  // Its codec's settings change along the way.
  bool fragmented = false;   // The file was written in pieces, before its length was known.
};

// FFmpeg refuses a file with more.
inline constexpr std::size_t kMostTracks = 1000;

// Each lists the tracks for which FFmpeg makes a stream, in FFmpeg's order, up to kMostTracks.
std::vector<Track> mp4_tracks(std::string_view file);
std::vector<Track> matroska_tracks(std::string_view file);

}  // namespace breakroom::media
