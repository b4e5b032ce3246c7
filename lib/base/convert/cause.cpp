#include "lib/base/convert/cause.h"

#include "lib/base/convert/retouch.h"

namespace breakroom::convert {

Refusal refusal_for(Cause cause, const MediaLimits& limits, std::int64_t allowed_seconds,
                    const std::string& shown_name) {
  const auto plain = [&](Code code) { return Refusal(code, {{"file", shown_name}}); };
  const auto past = [&](Code code, std::int64_t limit) {
    return Refusal(code, {{"file", shown_name}, {"limit", limit}});
  };
  switch (cause) {
    case Cause::kEmpty:
      return plain(Code::kFileEmpty);
    case Cause::kSvg:
      return plain(Code::kFileIsDocument);
    case Cause::kUnknownKind:
      return plain(Code::kFileUnknownKind);
    case Cause::kUnsupported:
      return plain(Code::kFileUnsupported);
    case Cause::kBroken:
      return plain(Code::kFileBroken);
    case Cause::kNoVideo:
      return plain(Code::kFileNoVideo);
    case Cause::kPictureBytes:
      return past(Code::kFilePictureBytes, limits.picture_megabytes);
    case Cause::kPicturePixels:
      return past(Code::kFilePicturePixels, limits.picture_megapixels);
    case Cause::kPictureSide:
      return past(Code::kFilePictureSide, limits.picture_side);
    case Cause::kAnimationPixels:
      return past(Code::kFileAnimationPixels, limits.animation_megapixels);
    case Cause::kAnimationFrames:
      return past(Code::kFileAnimationFrames, limits.animation_frames);
    case Cause::kVideoBytes:
      return past(Code::kFileVideoBytes, limits.video_megabytes);
    case Cause::kVideoSeconds:
      return past(Code::kFileVideoSeconds, limits.video_seconds);
    case Cause::kVideoPixels:
      return past(Code::kFileVideoPixels, limits.video_megapixels);
    case Cause::kVideoFrames:
      return past(Code::kFileVideoFrames, limits.video_frames);
    case Cause::kVideoRetouched:
      return plain(Code::kFileVideoRetouched);
    case Cause::kVideoHidden:
      return plain(Code::kFileVideoHidden);
    case Cause::kOffice:
      return plain(Code::kFileIsOffice);
    case Cause::kDocumentBytes:
      return past(Code::kFileDocumentBytes, limits.picture_megabytes);
    case Cause::kDocumentPages:
      return past(Code::kFileDocumentPages, kMaxPages);
    case Cause::kDocumentLocked:
      return plain(Code::kFileDocumentLocked);
    case Cause::kNoSuchPage:
      return plain(Code::kFileNoSuchPage);
    case Cause::kNoPageLeft:
      return plain(Code::kFileNoPageLeft);
    case Cause::kMemory:
      return past(Code::kFileMemory, limits.helper_megabytes);
    case Cause::kOutputBytes:
      return past(Code::kFileOutputBytes, limits.output_megabytes);
    case Cause::kTimedOut:
      return past(Code::kFileTimedOut, allowed_seconds);
    case Cause::kDiskFull:
      return plain(Code::kDiskFull);
    case Cause::kHelperFailed:
      break;
  }
  return plain(Code::kFileHelperFailed);
}

}  // namespace breakroom::convert
