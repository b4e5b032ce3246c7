// What the headers inside a picture stream hide. ffprobe tells only the size that is left, and only
// at the start, so this has FFmpeg list the fields of all the headers. No frame is decoded.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cmd/media/video/ffmpeg.h"

namespace breakroom::media {

struct StreamHeaders {
  bool unread = false;         // FFmpeg could not list them all.
  bool cropped = false;        // H.264, by more than the codec's padding.
  bool rendered_less = false;  // VP9 or AV1: some players crop to the render size, and some scale.
  bool layered = false;        // HEVC: FFmpeg decodes only the first layer, and not its alpha.
};

// Takes the listing of FFmpeg's trace_headers filter, in pieces of any length.
class HeaderListing {
 public:
  void add(std::string_view text);
  const StreamHeaders& headers() const { return headers_; }

 private:
  void add_field(const std::string& name, std::int64_t value);

  StreamHeaders headers_;
  std::string line_;
  std::int64_t width_ = 0;  // The size as last stated, less one.
  std::int64_t height_ = 0;
  bool has_fields_ = false;
};

// Runs from its construction on, beside whatever the caller does.
class HeaderScan {
 public:
  HeaderScan(Format format, int stream, const std::string& codec);

  StreamHeaders finish();

 private:
  std::optional<Ffmpeg> ffmpeg_;  // Absent for a codec whose decoder leaves nothing to look for.
};

}  // namespace breakroom::media
