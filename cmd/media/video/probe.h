// What a video holds, in FFmpeg's words. A string is empty where the file does not say.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cmd/media/size.h"
#include "cmd/media/sniff.h"
#include "lib/config/media_limits.h"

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
  std::optional<std::int64_t>
      kept_packets;               // If the rest is a hidden end, which a copy leaves off.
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

// Picks the upload's main picture and sound. Refuses a file that has no picture, is cut short or
// passes the limits; from its header, if that tells.
Movie probe(Format format, const MediaLimits& limits);

// The same for an intermediate, whose header is our own.
Movie probe_intermediate(Format format, const MediaLimits& limits);

const char* demuxer_of(Format format);

// The offsets of the sound's packets in the output, which is an MP4.
std::vector<std::int64_t> audio_offsets_in_output();

}  // namespace breakroom::media
