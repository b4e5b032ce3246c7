// Decides what every current browser can play as it is.
#pragma once

#include "cmd/media/video/movie.h"

namespace breakroom::media {

struct Plan {
  bool webm = false;  // The other container is MP4.
  bool copy_video = false;
  bool copy_audio = false;  // It is true for a video with no sound, too.
  Size shown;
};

// A pending video gets the same container and size as the upload that it was copied from.
Plan plan_for(const Movie& movie);

}  // namespace breakroom::media
