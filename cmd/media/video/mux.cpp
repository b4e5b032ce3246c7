#include "cmd/media/video/mux.h"

#include <set>

#include "cmd/media/confine/confine.h"
#include "cmd/media/video/filters.h"
#include "cmd/media/video/notes.h"
#include "cmd/media/video/probe.h"

namespace breakroom::media {
namespace {

// Slices and parameter sets pass. SEI, where encoders and phones leave their notes, does not.
constexpr const char* kH264Units = "filter_units=pass_types=1-5|7|8,";
constexpr const char* kHevcUnits = "filter_units=pass_types=0-34,";
// A browser's AV1 recording has its settings only in the stream, and Matroska needs them up front.
constexpr const char* kAv1Units = "extract_extradata,filter_units=remove_types=5|15,";

// A screen recorder writes no frames while nothing moves. FFmpeg would give the last one the
// length of any other, and so cut a still ending short.
std::string hold_last_frame(const VideoStream& video) {
  constexpr double kNoticeableSeconds = 0.25;
  if (video.last_frame_seconds < kNoticeableSeconds) return "null";
  return "setts=pts=PTS:dts=DTS:duration=if(eq(NEXT_DTS\\,NOPTS)\\," +
         std::to_string(video.last_frame_seconds) + "/TB\\,DURATION)";
}

// FFmpeg's filters take the right unit of time only if it is the container's own. A fixed one also
// hides the device's.
constexpr const char* kMp4Tick = "1:90000";
constexpr const char* kMatroskaTick = "1:1000";

Options copy_video(const VideoStream& video, const char* tick) {
  std::string filters;
  if (video.kept_packets) {
    filters += "noise=amount=0:drop=gte(n\\," + std::to_string(*video.kept_packets) + "),";
  }
  if (video.codec == "h264") filters += kH264Units;
  if (video.codec == "hevc") filters += kHevcUnits;
  if (video.codec == "av1") filters += kAv1Units;
  const Options options{"-c:v", "copy",   "-time_base:v",
                        tick,   "-bsf:v", filters + hold_last_frame(video)};
  // Without colour tags, the muxer would copy the profile of the screen that was recorded.
  return video.has_icc ? options + colour_tags(video, false) : options;
}

// A narrower search than the preset's. Unlike a faster preset it keeps the lookahead, without which
// a phone's clip is twice as large.
constexpr const char* kQuickSearch =
    "me=dia:subme=1:partitions=none:weightp=0:weightb=0:b-adapt=0:scenecut=0";

Options convert_video(const Movie& movie, Size size, const MediaLimits& limits) {
  // A noisy video must give up quality before it reaches the limit on output.
  const double fitting =
      static_cast<double>(limits.output_megabytes << 20) * 6 / (movie.seconds + 1);
  const std::string rate = std::to_string(std::llround(std::min(fitting, 40e6)));
  // x264 picks the level by the frame rate, which a screen recording's header overstates.
  const double frame_rate = static_cast<double>(movie.video.frames) / movie.seconds;
  const std::string fps = std::to_string(std::lround(std::clamp(frame_rate, 1.0, 240.0)));
  return Options{"-filter_threads", "1", "-vf", conversion_filters(movie.video, size)} +
         Options{"-fps_mode", "vfr", "-enc_time_base:v", kMp4Tick} +
         Options{"-c:v", "libx264", "-preset", "veryfast", "-crf", "22"} +
         Options{"-maxrate", rate,           "-bufsize",
                 rate,       "-x264-params", "fps=" + fps + ":" + kQuickSearch} +
         Options{"-threads", kThreads, "-color_range", "tv"} +
         Options{"-bsf:v", kH264Units + hold_last_frame(movie.video)} +
         colour_tags(movie.video, true);
}

// A phone's AMR marks its pauses with frames that FFmpeg cannot decode, so silence takes their
// place. Nor can FFmpeg copy it where a packet has several frames.
bool is_amr(const AudioStream& audio) {
  return audio.codec.starts_with("amr_");
}

Options filling_pauses() {
  return {"-max_error_rate", "1", "-af", "aresample=async=1:first_pts=0"};
}

Options convert_audio(const AudioStream& audio, bool webm) {
  const bool mono = audio.channels == 1;
  return Options{"-c:a", webm ? "libopus" : "aac", "-b:a", mono ? "80k" : "128k"} +
         Options{"-ac", mono ? "1" : "2", "-ar", "48000"} +
         (is_amr(audio) ? filling_pauses() : Options());
}

void mux(const Movie& movie, const Options& output) {
  Options streams{"-map", "0:" + std::to_string(movie.video.index)};
  if (movie.audio) streams = streams + Options{"-map", "0:" + std::to_string(movie.audio->index)};
  // Copying would bring back the sound that an edit list cuts from the end.
  if (movie.video.trimmed || movie.video.kept_packets) {
    streams = streams + Options{"-t", std::to_string(movie.seconds)};
  }
  const Options bare = Options{"-map_metadata", "-1", "-map_chapters", "-1"} +
                       Options{"-fflags", "+bitexact", "-flags", "+bitexact"};
  Ffmpeg(kFfmpeg, decoding_options(movie) + streams + bare + output +
                      Options{"-max_muxing_queue_size", "65536", "-y", convert::kOutput})
      .finish();
}

Options intermediate_container(const Movie& movie) {
  // A checksum would not survive the blanking of notes.
  if (movie.format != Format::kMp4) return {"-f", "matroska", "-write_crc32", "0"};
  const std::set<std::string> not_in_mov{"vp9", "av1", "opus", "flac", "vorbis"};
  const bool needs_mp4 = not_in_mov.contains(movie.video.codec) ||
                         (movie.audio && not_in_mov.contains(movie.audio->codec));
  // FLAC in MP4 counts as experimental.
  return {"-f", needs_mp4 ? "mp4" : "mov", "-movflags", "+faststart", "-strict", "experimental"};
}

}  // namespace

void write_intermediate(const Movie& movie) {
  const char* tick = movie.format == Format::kMp4 ? kMp4Tick : kMatroskaTick;
  const Options audio = movie.audio && is_amr(*movie.audio)
                            ? Options{"-c:a", "pcm_s16le"} + filling_pauses()
                            : Options{"-c:a", "copy"};
  mux(movie, copy_video(movie.video, tick) + audio + intermediate_container(movie) +
                 Options{"-metadata", view_tag(movie.video.view)});
  blank_codec_header_notes(movie);
}

void write_final(const Movie& movie, const Plan& plan, const MediaLimits& limits) {
  const Options video = plan.copy_video
                            ? copy_video(movie.video, plan.webm ? kMatroskaTick : kMp4Tick)
                            : convert_video(movie, plan.shown, limits);
  const Options audio = movie.audio && !plan.copy_audio ? convert_audio(*movie.audio, plan.webm)
                                                        : Options{"-c:a", "copy"};
  if (plan.webm) {
    mux(movie, video + audio + Options{"-f", "webm", "-cues_to_front", "1"});
  } else {
    mux(movie, video + audio + Options{"-f", "mp4", "-movflags", "+faststart"});
    if (movie.audio && plan.copy_audio) blank_aac_notes();
  }
  blank_container_notes();
}

}  // namespace breakroom::media
