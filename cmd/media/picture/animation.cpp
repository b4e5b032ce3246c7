#include "cmd/media/picture/animation.h"

#include <webp/encode.h>
#include <webp/mux.h>

#include "cmd/media/confine/confine.h"
#include "cmd/media/job_files.h"
#include "cmd/media/picture/burn.h"

namespace breakroom::media {
namespace {

using convert::Cause;

WebPAnimEncoder* new_encoder(Size size, int plays) {
  if (size.long_side() > WEBP_MAX_DIMENSION) throw Refused{Cause::kUnsupported};
  WebPAnimEncoderOptions options;
  WebPAnimEncoderOptionsInit(&options);
  options.anim_params = {.bgcolor = 0, .loop_count = std::clamp(plays, 0, 65'535)};
  auto* encoder =
      WebPAnimEncoderNew(static_cast<int>(size.width), static_cast<int>(size.height), &options);
  if (encoder == nullptr) throw std::bad_alloc();
  return encoder;
}

// The poster is waiting, so these are the encoder's quickest settings.
WebPConfig quick_config(bool lossless) {
  WebPConfig config;
  WebPConfigInit(&config);
  config.lossless = lossless ? 1 : 0;
  config.quality = lossless ? 10 : 88;
  config.method = 0;
  return config;
}

}  // namespace

Animation::Animation(const Settings& settings)
    : settings_(settings),
      shown_(burnt(upright(settings.size, settings.look.orientation), settings.look.retouch)),
      colours_(settings.look.profile, Channels::kRgba),
      encoder_(new_encoder(shown_, settings.plays), WebPAnimEncoderDelete) {}

void Animation::add(Raster frame, int milliseconds) {
  if (frame.size != settings_.size) throw Refused{Cause::kBroken};
  colours_.convert(frame);
  blank_hidden_colour(frame);
  frame = burnt(upright(std::move(frame), settings_.look.orientation), settings_.look.retouch);
  if (elapsed_ == 0) result_ = write_thumbnail(frame, shown_);

  WebPPicture picture;
  WebPPictureInit(&picture);
  const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> owner(&picture, WebPPictureFree);
  picture.use_argb = 1;
  picture.width = static_cast<int>(shown_.width);
  picture.height = static_cast<int>(shown_.height);
  const WebPConfig config = quick_config(settings_.lossless);
  if (WebPPictureImportRGBA(&picture, frame.bytes.data(), picture.width * 4) == 0 ||
      WebPAnimEncoderAdd(encoder_.get(), &picture, elapsed_, &config) == 0) {
    throw std::bad_alloc();
  }
  transparent_ = transparent_ || WebPPictureHasTransparency(&picture) != 0;
  // Browsers show a frame of 10 ms or less for 100. The encoder adds up the times of equal frames,
  // which would hide that from them.
  const int shown_for = milliseconds <= 10 ? 100 : std::min(milliseconds, 3'600'000);
  if (__builtin_add_overflow(elapsed_, shown_for, &elapsed_)) throw Refused{Cause::kUnsupported};
}

convert::Result Animation::finish() {
  WebPData data{};
  const std::unique_ptr<WebPData, void (*)(WebPData*)> owner(&data, WebPDataClear);
  if (WebPAnimEncoderAdd(encoder_.get(), nullptr, elapsed_, nullptr) == 0 ||
      WebPAnimEncoderAssemble(encoder_.get(), &data) == 0) {
    throw Refused{Cause::kBroken};
  }
  std::string file(reinterpret_cast<const char*>(data.bytes), data.size);
  // The encoder calls opaque patches on a clear canvas opaque, and viewers then paint it black.
  constexpr std::size_t kFlagsAt = 20;
  if (transparent_ && file.substr(12, 4) == "VP8X") file[kFlagsAt] |= ALPHA_FLAG;
  write_file(convert::kOutput, file);
  result_.extension = "webp";
  return result_;
}

}  // namespace breakroom::media
