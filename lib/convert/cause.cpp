#include "lib/convert/cause.h"

namespace breakroom::convert {

Refusal refusal_for(Cause cause, const MediaLimits& limits, std::int64_t allowed_seconds,
                    const std::string& shown_name) {
  using Kind = Refusal::Kind;
  const auto plain = [&](const char* code, Kind kind = Kind::kInvalid) {
    return Refusal(kind, code, {{"file", shown_name}});
  };
  const auto past = [&](const char* code, std::int64_t limit) {
    return Refusal(Kind::kTooLarge, code, {{"file", shown_name}, {"limit", limit}});
  };
  switch (cause) {
    case Cause::kEmpty:
      return plain("file_empty");
    case Cause::kDocument:
      return plain("file_is_document");
    case Cause::kUnknownKind:
      return plain("file_unknown_kind");
    case Cause::kUnsupported:
      return plain("file_unsupported");
    case Cause::kBroken:
      return plain("file_broken");
    case Cause::kNoVideo:
      return plain("file_no_video");
    case Cause::kPictureBytes:
      return past("file_picture_bytes", limits.picture_megabytes);
    case Cause::kPicturePixels:
      return past("file_picture_pixels", limits.picture_megapixels);
    case Cause::kPictureSide:
      return past("file_picture_side", limits.picture_side);
    case Cause::kAnimationPixels:
      return past("file_animation_pixels", limits.animation_megapixels);
    case Cause::kAnimationFrames:
      return past("file_animation_frames", limits.animation_frames);
    case Cause::kVideoBytes:
      return past("file_video_bytes", limits.video_megabytes);
    case Cause::kVideoSeconds:
      return past("file_video_seconds", limits.video_seconds);
    case Cause::kVideoPixels:
      return past("file_video_pixels", limits.video_megapixels);
    case Cause::kVideoFrames:
      return past("file_video_frames", limits.video_frames);
    case Cause::kMemory:
      return past("file_memory", limits.helper_megabytes);
    case Cause::kOutputBytes:
      return past("file_output_bytes", limits.output_megabytes);
    case Cause::kTimedOut:
      return past("file_timed_out", allowed_seconds);
    case Cause::kDiskFull:
      return plain("disk_full", Kind::kNoSpace);
    case Cause::kHelperFailed:
      break;
  }
  return plain("file_helper_failed");
}

}  // namespace breakroom::convert
