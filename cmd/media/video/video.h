#pragma once

#include "cmd/media/sniff.h"
#include "lib/base/convert/convert.h"

namespace breakroom::media {

// Writes the thumbnail, and copies the picture and the sound into a new container. If browsers
// cannot play both, that container is an intermediate and the result is pending.
convert::Result prepare_video(Format format, const MediaLimits& limits, bool mute);

// Converts the streams of an intermediate that browsers cannot play, and copies the other.
void finish_video(Format format, const MediaLimits& limits);

}  // namespace breakroom::media
