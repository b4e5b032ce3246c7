#include "cmd/media/picture/budget.h"

#include "cmd/media/confine/confine.h"

namespace breakroom::media {

void check_budget(Size size, std::int64_t frames, const MediaLimits& limits) {
  using convert::Cause;
  if (size.width < 1 || size.height < 1 || frames < 1) throw Refused{Cause::kBroken};
  if (size.long_side() > limits.picture_side) throw Refused{Cause::kPictureSide};
  if (size.pixels() > limits.picture_megapixels * 1'000'000) throw Refused{Cause::kPicturePixels};
  if (frames == 1) return;
  if (frames > limits.animation_frames) throw Refused{Cause::kAnimationFrames};
  if (frames * size.pixels() > limits.animation_megapixels * 1'000'000) {
    throw Refused{Cause::kAnimationPixels};
  }
}

}  // namespace breakroom::media
