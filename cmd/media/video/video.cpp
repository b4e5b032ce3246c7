#include "cmd/media/video/video.h"

#include "cmd/media/confine/confine.h"
#include "cmd/media/picture/colour.h"
#include "cmd/media/picture/encode.h"
#include "cmd/media/video/filters.h"
#include "cmd/media/video/mux.h"
#include "cmd/media/video/probe.h"

namespace breakroom::media {
namespace {

using convert::Cause;

// The video carries its wide gamut as a tag, which a thumbnail cannot. HDR is already tone-mapped.
Profile gamut_of(const VideoStream& video) {
  constexpr unsigned kBt2020 = 9;
  constexpr unsigned kDisplayP3 = 12;
  constexpr unsigned kSrgbCurve = 13;
  if (is_hdr(video)) return nullptr;
  if (video.primaries == "bt2020") return profile_of_code_points(kBt2020, kSrgbCurve);
  if (video.primaries == "smpte432") return profile_of_code_points(kDisplayP3, kSrgbCurve);
  return nullptr;
}

// Uses the first frame: every video has one, and it is what the player starts with.
Options first_frame_options(const Movie& movie, Size size) {
  return decoding_options(movie) +
         Options{"-map", "0:" + std::to_string(movie.video.index), "-frames:v", "1"} +
         Options{"-filter_threads", "1", "-vf", thumbnail_filters(movie.video, size)} +
         Options{"-fps_mode", "passthrough", "-f", "rawvideo", "-"};
}

Raster srgb_frame(const std::string& rgb, Size size, const VideoStream& video) {
  if (std::ssize(rgb) != size.pixels() * 3) throw Refused{Cause::kBroken};
  Raster frame(size, Channels::kRgb);
  std::ranges::copy(rgb, frame.bytes.begin());
  SrgbConverter(gamut_of(video), frame.channels).convert(frame);
  return frame;
}

}  // namespace

convert::Result prepare_video(Format format, const MediaLimits& limits, bool mute) {
  Movie movie = probe(format, limits);
  if (mute) movie.audio.reset();
  if (movie.audio && movie.audio->codec.empty()) throw Refused{Cause::kUnsupported};
  const Plan plan = plan_for(movie);
  // A copy cannot say which frames in its middle are cut, and would show them. Nor can it change
  // the codec's settings along the way. So such a video is converted at once.
  const bool pending =
      (!plan.copy_video || !plan.copy_audio) && !movie.video.spliced && !movie.video.redescribed;

  const Size small = thumbnail_size(plan.shown);
  Ffmpeg decoder(kFfmpeg, first_frame_options(movie, small));  // Runs beside the copy.
  if (pending) {
    write_intermediate(movie);
  } else {
    write_final(movie, plan, limits);
  }
  convert::Result result =
      write_thumbnail(srgb_frame(decoder.finish(), small, movie.video), plan.shown);
  result.extension = plan.webm ? "webm" : "mp4";
  result.duration_ms = std::llround(movie.seconds * 1000);
  result.pending = pending;
  return result;
}

void finish_video(Format format, const MediaLimits& limits) {
  const Movie movie = probe_intermediate(format, limits);
  write_final(movie, plan_for(movie), limits);
}

}  // namespace breakroom::media
