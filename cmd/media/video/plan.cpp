#include "cmd/media/video/plan.h"

namespace breakroom::media {
namespace {

// What the H.264 decoders of phones and laptops can take: level 5.2.
constexpr Size kLargestH264{4096, 2304};

bool is_plain(const VideoStream& video) {
  return (video.pixel_format == "yuv420p" || video.pixel_format == "yuvj420p") && !is_hdr(video) &&
         !video.interlaced && video.display.is_square() && !video.display.is_mirrored() &&
         !video.trimmed && !video.view.hides_pixels;
}

bool is_common_h264(const VideoStream& video) {
  return video.codec == "h264" &&
         (video.profile.ends_with("Baseline") || video.profile == "Main" ||
          video.profile == "High") &&
         video.stored.long_side() <= kLargestH264.width &&
         video.stored.pixels() <= kLargestH264.pixels();
}

// 4:2:0 needs even sides.
Size converted_size(Size shown) {
  const double room =
      static_cast<double>(kLargestH264.pixels()) / static_cast<double>(shown.pixels());
  const Size size = shown.scaled(std::min(1.0, std::sqrt(room))).fitted(kLargestH264.width);
  const auto even = [](std::int64_t side) { return std::max<std::int64_t>(2, side - side % 2); };
  return {even(size.width), even(size.height)};
}

}  // namespace

Plan plan_for(const Movie& movie) {
  const VideoStream& video = movie.video;
  Plan plan;
  // An MP4's turn and edit list would be lost in WebM.
  plan.webm = is_plain(video) && (video.codec == "vp8" || video.codec == "vp9") &&
              movie.format != Format::kMp4;
  plan.copy_video = plan.webm || (is_plain(video) && is_common_h264(video));
  plan.shown = plan.copy_video ? video.view.size : converted_size(video.view.size);
  plan.copy_audio = true;
  if (const auto& audio = movie.audio) {
    // Vorbis and MP3 hold their encoder's name where no filter reaches it.
    const bool common_aac =
        audio->codec == "aac" && (audio->profile == "LC" || audio->profile.starts_with("HE-AAC"));
    plan.copy_audio = audio->channels <= 2 && !video.trimmed && !audio->trimmed &&
                      (plan.webm ? audio->codec == "opus" : common_aac);
  }
  return plan;
}

}  // namespace breakroom::media
