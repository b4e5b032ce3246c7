#pragma once

#include "cmd/media/size.h"
#include "lib/base/config/media_limits.h"

namespace breakroom::media {

// Refuses a picture whose header declares more than the limits allow.
void check_budget(Size size, std::int64_t frames, const MediaLimits& limits);

}  // namespace breakroom::media
