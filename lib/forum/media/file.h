#pragma once

#include <cstdint>
#include <string>

#include "lib/base/enums.h"

namespace breakroom::media {

BREAKROOM_NAMED_ENUM(FileState, kReady, kConverting, kFailed)

// A post's picture or video.
struct File {
  std::string name;  // Random, so nobody can test whether a known file was posted.
  std::string extension;
  std::string thumb_extension;
  int width = 0;
  int height = 0;
  int thumb_width = 0;
  int thumb_height = 0;
  std::int64_t bytes = 0;
  std::int64_t duration_ms = 0;
  bool spoiler = false;
  FileState state = FileState::kReady;
  bool deleted = false;

  bool is_video() const { return extension == "mp4" || extension == "webm"; }
  std::string file_name() const { return name + "." + extension; }
  std::string thumb_name() const { return name + "-t." + thumb_extension; }
};

}  // namespace breakroom::media
