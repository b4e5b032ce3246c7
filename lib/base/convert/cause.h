// Why a file is refused. The helper names only a cause; the worker makes the refusal.
#pragma once

#include <cstdint>
#include <string>

#include "lib/base/config/media_limits.h"
#include "lib/base/refusal/refusal.h"

namespace breakroom::convert {

enum class Cause {
  kEmpty,
  kSvg,
  kUnknownKind,
  kUnsupported,
  kBroken,
  kNoVideo,
  kPictureBytes,
  kPicturePixels,
  kPictureSide,
  kAnimationPixels,
  kAnimationFrames,
  kVideoBytes,
  kVideoSeconds,
  kVideoPixels,
  kVideoFrames,
  kMemory,
  kOutputBytes,
  kTimedOut,
  kHelperFailed,
  kDiskFull,
  kVideoRetouched,
  kVideoHidden,
  kOffice,
  kDocumentBytes,
  kDocumentPages,
  kDocumentLocked,
  kNoSuchPage,
  kNoPageLeft,
};

// A number that is no cause counts as kHelperFailed.
Refusal refusal_for(Cause cause, const MediaLimits& limits, std::int64_t allowed_seconds,
                    const std::string& shown_name);

}  // namespace breakroom::convert
