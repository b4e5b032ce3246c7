// WebP. ImageMagick would hold every frame of an animation at once, so libwebp plays those.
#include <webp/demux.h>

#include "cmd/media/bytes.h"
#include "cmd/media/confine/confine.h"
#include "cmd/media/picture/animation.h"
#include "cmd/media/picture/budget.h"
#include "cmd/media/picture/picture.h"
#include "cmd/media/picture/still.h"

namespace breakroom::media {
namespace {

using convert::Cause;

std::string_view chunk(const WebPDemuxer* demuxer, const char* type) {
  WebPChunkIterator found;
  if (WebPDemuxGetChunk(demuxer, type, 1, &found) == 0) return {};
  return {reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size};
}

bool starts_lossless(const WebPDemuxer* demuxer) {
  constexpr int kLossless = 2;
  WebPIterator frame;
  WebPBitstreamFeatures features;
  return WebPDemuxGetFrame(demuxer, 1, &frame) != 0 &&
         WebPGetFeatures(frame.fragment.bytes, frame.fragment.size, &features) == VP8_STATUS_OK &&
         features.format == kLossless;
}

convert::Result animate(const WebPData& data, const Animation::Settings& settings) {
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  if (!decoder) throw Refused{Cause::kBroken};
  Animation animation(settings);
  for (int start = 0, end = 0; WebPAnimDecoderHasMoreFrames(decoder.get()) != 0; start = end) {
    std::uint8_t* canvas = nullptr;
    if (WebPAnimDecoderGetNext(decoder.get(), &canvas, &end) == 0) throw Refused{Cause::kBroken};
    Raster frame(settings.size, Channels::kRgba);
    std::copy_n(canvas, frame.bytes.size(), frame.bytes.begin());
    animation.add(std::move(frame), end - start);
  }
  return animation.finish();
}

}  // namespace

convert::Result prepare_webp(std::string_view file, const MediaLimits& limits,
                             const convert::Retouch& retouch) {
  const WebPData data{unsigned_data(file), file.size()};
  WebPDemuxState state{};
  const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> demuxer(
      WebPDemuxPartial(&data, &state), WebPDemuxDelete);
  if (!demuxer) throw Refused{Cause::kBroken};
  const auto feature = [&](WebPFormatFeature name) { return WebPDemuxGetI(demuxer.get(), name); };
  const Size size{feature(WEBP_FF_CANVAS_WIDTH), feature(WEBP_FF_CANVAS_HEIGHT)};
  check_budget(size, std::max(1U, feature(WEBP_FF_FRAME_COUNT)), limits);
  if (state != WEBP_DEMUX_DONE) throw Refused{Cause::kBroken};

  const Look look{profile_of_icc(chunk(demuxer.get(), "ICCP")),
                  exif_orientation(chunk(demuxer.get(), "EXIF")), retouch};
  const bool lossless = starts_lossless(demuxer.get());
  if ((feature(WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG) != 0) {
    return animate(data, {size, static_cast<int>(feature(WEBP_FF_LOOP_COUNT)), lossless, look});
  }
  Magick::Image image = read_first_frame("WEBP", file);
  return prepare_still(image, look, lossless ? Fidelity::kLossless : Fidelity::kLossy);
}

}  // namespace breakroom::media
