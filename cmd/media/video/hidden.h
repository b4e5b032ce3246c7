// The one place that decides what a video holds beyond the picture that a player shows.
#pragma once

#include "cmd/media/video/movie.h"
#include "cmd/media/video/stream_headers.h"
#include "cmd/media/video/tracks.h"
#include "lib/base/config/media_limits.h"

namespace breakroom::media {

// What shows of the upload's picture. Refuses a video for which that is not certain.
View view_of(const Movie& movie, const Track& track, const StreamHeaders& headers,
             const MediaLimits& limits);

}  // namespace breakroom::media
