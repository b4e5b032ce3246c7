#include "cmd/media/video/hidden.h"

#include <chrono>
#include <nlohmann/json.hpp>

#include "cmd/media/confine/confine.h"

namespace breakroom::media {
namespace {

using nlohmann::json;

// Where the stream has a crop of its own, players differ on whether the container's margins count
// from its edges or from the frame's. The former hides more.
std::optional<Rect> container_crop(const VideoStream& video, const Track& track) {
  if (!track.crop) return std::nullopt;
  require_clear(video.stored.fits(track.stated));
  if (track.crop->size == track.stated) return std::nullopt;
  Rect crop = *track.crop;
  crop.size.width -= track.stated.width - video.stored.width;
  crop.size.height -= track.stated.height - video.stored.height;
  require_clear(even_part(crop).size.width > 0 && even_part(crop).size.height > 0);
  return crop;
}

// A crop means one thing only if all frames have the same size, and none has a turn of its own.
bool has_uniform_frames(const Movie& movie) {
  const Options options{"-of",
                        "json=compact=1",
                        "-skip_frame",
                        "nokey",
                        "-select_streams",
                        std::to_string(movie.video.index),
                        "-show_entries",
                        "frame=width,height:frame_side_data=displaymatrix"};
  const json report =
      json::parse(Ffmpeg(kFfprobe, options + input_options(demuxer_of(movie.format))).finish());
  return std::ranges::all_of(report.at("frames"), [&](const json& frame) {
    const auto agrees = [&](const json& side) {
      return !side.contains("displaymatrix") ||
             DisplayMatrix::parse(side.at("displaymatrix")).turn == movie.video.display.turn;
    };
    return Size{frame.at("width"), frame.at("height")} == movie.video.stored &&
           std::ranges::all_of(frame.value("side_data_list", json::array()), agrees);
  });
}

// A browser's recording of a canvas has an alpha stream even if all is opaque, so this looks. A
// video that takes too long for that counts as transparent, which costs it only a conversion.
bool is_opaque(Movie movie, const MediaLimits& limits) {
  constexpr std::uint8_t kOpaque = 240;  // The alpha stream is lossy.
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::milliseconds(limits.helper_seconds * 250);
  movie.video.view.alpha_stream = true;
  Ffmpeg decoder(
      kFfmpeg, decoding_options(movie) + Options{"-map", "0:" + std::to_string(movie.video.index)} +
                   Options{"-filter_threads", "1", "-vf", "format=yuva420p,alphaextract"} +
                   Options{"-fps_mode", "passthrough", "-f", "rawvideo", "-"});
  for (std::string alpha; !(alpha = decoder.read(Ffmpeg::kPipeBytes)).empty();) {
    // kOpaque has only leading bits, so it is in every level that is at least as high.
    std::uint8_t shared_bits = kOpaque;
    for (const char level : alpha) shared_bits &= static_cast<std::uint8_t>(level);
    if (shared_bits != kOpaque || Clock::now() > deadline) return false;
  }
  decoder.finish();
  return true;
}

bool needs_alpha_stream(const Movie& movie, const Track& track, const MediaLimits& limits) {
  const VideoStream& video = movie.video;
  if (!video.has_additions) return false;
  if ((video.codec == "vp8" || video.codec == "vp9") && video.pixel_format == "yuv420p") {
    return !is_opaque(movie, limits);
  }
  require_clear(!track.declares_alpha);  // FFmpeg can decode no other.
  return false;
}

Size displayed_size(const VideoStream& video, Size kept, double pixel_aspect) {
  if (pixel_aspect > 8 || pixel_aspect < 1.0 / 8) throw Refused{convert::Cause::kUnsupported};
  const Size square{kept.scaled(pixel_aspect).width, kept.height};
  return video.display.is_sideways() ? Size{square.height, square.width} : square;
}

}  // namespace

View view_of(const Movie& movie, const Track& track, const StreamHeaders& headers,
             const MediaLimits& limits) {
  const VideoStream& video = movie.video;
  require_clear(!track.masked && !headers.rendered_less);
  require_clear(!headers.layered || track.stereoscopic);  // Then the layer is the other eye's.

  const std::optional<Rect> crop = container_crop(video, track);
  require_clear(crop ? video.display.is_square() && has_uniform_frames(movie)
                     : !video.cropped_by_ffmpeg);
  const double pixel_aspect =
      crop ? track.pixel_aspect.value_or(video.pixel_aspect) : video.pixel_aspect;
  const Size kept = crop ? crop->size : video.stored;
  require_clear(video.display.keeps_in_view(kept, pixel_aspect, video.stored));

  View view{.size = displayed_size(video, kept, pixel_aspect),
            .crop = crop.value_or(Rect{}),
            .alpha_stream = needs_alpha_stream(movie, track, limits)};
  view.hides_pixels =
      crop || view.alpha_stream || headers.cropped || headers.unread || track.redescribed;
  return view;
}

}  // namespace breakroom::media
