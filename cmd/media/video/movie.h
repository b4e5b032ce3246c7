// What a video holds, in FFmpeg's words. A string is empty where the file does not say.
#pragma once

#include <optional>
#include <string>

#include "cmd/media/confine/confine.h"
#include "cmd/media/size.h"
#include "cmd/media/sniff.h"
#include "cmd/media/video/display_matrix.h"

namespace breakroom::media {

// What a player shows of a picture stream.
struct View {
  Size size;  // Cropped, with square pixels, and turned.
  Rect crop;  // What the container shows of a frame, before the turn. Empty for all.
  bool alpha_stream = false;  // Its transparency is in a second stream, beside the frames.
  bool hides_pixels = false;  // A copy of the stream could hold more than shows.
};

struct VideoStream {
  int index = 0;
  std::string codec;
  std::string profile;
  std::string pixel_format;
  std::string matrix;
  std::string primaries;
  std::string transfer;
  Size stored;  // The size of a decoded frame.
  double pixel_aspect = 1;
  DisplayMatrix display;
  View view;
  bool cropped_by_ffmpeg = false;  // This FFmpeg would apply the container's crop by itself.
  bool has_additions = false;      // Matroska's data beside the frames.
  bool redescribed = false;        // The container changes the codec's settings along the way.
  std::int64_t frames = 0;         // Counts only the frames that show.
  bool interlaced = false;
  bool trimmed = false;  // It holds frames that an edit list hides, and that others may need.
  bool spliced = false;  // Some hidden frames lie between frames that show.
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

// Refuses the video unless it is clear what a player shows of it.
inline void require_clear(bool holds) {
  if (!holds) throw Refused{convert::Cause::kVideoHidden};
}

// Two by two pixels may share their colour, so a crop drops those that share it with a hidden one.
inline Rect even_part(const Rect& crop) {
  const auto even_length = [](std::int64_t start, std::int64_t length) {
    return (length - start % 2) / 2 * 2;
  };
  return {crop.left + crop.left % 2,
          crop.top + crop.top % 2,
          {even_length(crop.left, crop.size.width), even_length(crop.top, crop.size.height)}};
}

inline bool is_hdr(const VideoStream& video) {
  return video.transfer == "arib-std-b67" || video.transfer == "smpte2084";
}

}  // namespace breakroom::media
