// What a video holds, in FFmpeg's words. A string is empty where the file does not say.
#pragma once

#include <optional>
#include <string>

#include "cmd/media/size.h"
#include "cmd/media/sniff.h"

namespace breakroom::media {

struct VideoStream {
  int index = 0;
  std::string codec;
  std::string profile;
  std::string pixel_format;
  std::string matrix;
  std::string primaries;
  std::string transfer;
  Size stored;
  Size shown;               // With square pixels, and turned.
  std::int64_t frames = 0;  // That show.
  bool interlaced = false;
  bool skewed = false;   // Mirrored, or turned by other than quarters.
  bool trimmed = false;  // It holds frames that an edit list hides, and that others may need.
  bool spliced = false;  // Some of those lie between frames that show.
  // Set if the packets after these are a hidden end, which a copy leaves off.
  std::optional<std::int64_t> kept_packets;
  double last_frame_seconds = 0;  // From the start of the last frame to the end of the movie.
  bool has_icc = false;
};

struct AudioStream {
  int index = 0;
  std::string codec;
  std::string profile;
  int channels = 0;
  bool trimmed = false;  // An edit list hides more of it than an encoder's run-up.
};

struct Movie {
  Format format = Format::kMp4;
  VideoStream video;
  std::optional<AudioStream> audio;
  double seconds = 0;  // Measured: a browser's recording states none, and a header can lie.
};

inline bool is_hdr(const VideoStream& video) {
  return video.transfer == "arib-std-b67" || video.transfer == "smpte2084";
}

}  // namespace breakroom::media
