#include "cmd/media/video/probe.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cmd/media/confine/confine.h"
#include "cmd/media/video/ffmpeg.h"
#include "cmd/media/video/timing.h"

namespace breakroom::media {
namespace {

using convert::Cause;
using nlohmann::json;

// A recorder that is set to stop at the limit overshoots it by a frame or two.
constexpr double kSpareSeconds = 0.5;

// No tag is asked for: one in a legacy encoding would spoil the JSON.
constexpr const char* kStreamEntries =
    "format=duration:stream=index,codec_type,codec_name,profile,pix_fmt,width,height,nb_frames,"
    "sample_aspect_ratio,field_order,color_space,color_primaries,color_transfer,channels"
    ":stream_disposition=default,attached_pic:stream_side_data=side_data_type,displaymatrix";

// ffprobe prints most numbers as strings.
double number(const json& object, const char* key) {
  return std::strtod(object.value(key, "0").c_str(), nullptr);
}

// The first stream of the type that is marked as the default, or else the first.
const json* main_stream(const json& report, const char* type) {
  const json* first = nullptr;
  for (const json& stream : report.at("streams")) {
    const json& disposition = stream.at("disposition");
    if (stream.value("codec_type", "") != type || disposition.at("attached_pic") == 1) continue;
    if (disposition.at("default") == 1 && stream.contains("codec_name")) return &stream;
    if (first == nullptr || !first->contains("codec_name")) first = &stream;
  }
  return first;
}

Size stored_size(const json& stream) {
  return {stream.value("width", 0), stream.value("height", 0)};
}

void check_limits(Size size, double frames, double seconds, const MediaLimits& limits) {
  if (size.pixels() > limits.video_megapixels * 1'000'000) throw Refused{Cause::kVideoPixels};
  if (seconds > static_cast<double>(limits.video_seconds) + kSpareSeconds) {
    throw Refused{Cause::kVideoSeconds};
  }
  if (frames > static_cast<double>(limits.video_frames)) throw Refused{Cause::kVideoFrames};
}

// Nothing is decoded for this. Returns the length that the file states, or 0.
double check_header(Format format, const MediaLimits& limits) {
  const Options options{"-of", "json", "-nofind_stream_info", "-show_entries",
                        std::string(kStreamEntries) + ":stream=duration"};
  const json report =
      json::parse(Ffmpeg(kFfprobe, options + input_options(demuxer_of(format))).finish());
  const json* video = main_stream(report, "video");
  if (video == nullptr) return 0;
  const double whole = number(report.at("format"), "duration");
  const double picture = number(*video, "duration");
  check_limits(stored_size(*video), number(*video, "nb_frames"), std::max(whole, picture), limits);
  return whole > 0 ? whole : picture;
}

// The matrix is printed as three numbered rows, in fixed point.
void apply_display_matrix(VideoStream& video, const std::string& text) {
  std::istringstream rows(text);
  std::string label;
  std::array<double, 4> m{};
  double third = 0;
  rows >> label >> m[0] >> m[1] >> third >> label >> m[2] >> m[3];
  const bool sideways = m[0] == 0 && m[3] == 0;
  if (sideways) std::swap(video.shown.width, video.shown.height);
  video.skewed = m[0] * m[3] - m[1] * m[2] < 0 || !(sideways || (m[1] == 0 && m[2] == 0));
}

VideoStream read_video(const json& stream) {
  const std::string fields = stream.value("field_order", "progressive");
  VideoStream video{.index = stream.at("index"),
                    .codec = stream.value("codec_name", ""),
                    .profile = stream.value("profile", ""),
                    .pixel_format = stream.value("pix_fmt", ""),
                    .matrix = stream.value("color_space", ""),
                    .primaries = stream.value("color_primaries", ""),
                    .transfer = stream.value("color_transfer", ""),
                    .stored = stored_size(stream),
                    .shown = stored_size(stream),
                    .interlaced = fields != "progressive" && fields != "unknown"};
  if (video.codec.empty()) throw Refused{Cause::kUnsupported};
  if (video.stored.pixels() <= 0 || video.pixel_format.empty()) throw Refused{Cause::kBroken};

  std::istringstream aspect(stream.value("sample_aspect_ratio", ""));
  double across = 0;
  double down = 0;
  char colon = 0;
  if (aspect >> across >> colon >> down && across > 0 && down > 0) {
    if (across > 8 * down || down > 8 * across) throw Refused{Cause::kUnsupported};
    video.shown.width = video.stored.scaled(across / down).width;
  }
  for (const json& side : stream.value("side_data_list", json::array())) {
    if (side.contains("displaymatrix")) apply_display_matrix(video, side.at("displaymatrix"));
    if (side.value("side_data_type", "") == "ICC Profile") video.has_icc = true;
  }
  return video;
}

std::vector<Packet> packets_of(const json& report, int stream) {
  std::vector<Packet> packets;
  for (const json& packet : report.at("packets")) {
    if (packet.at("stream_index") != stream) continue;
    const double previous = packets.empty() ? 0 : packets.back().start;
    packets.push_back({packet.contains("pts_time") ? number(packet, "pts_time") : previous,
                       number(packet, "duration_time"),
                       packet.value("flags", "").find('D') != std::string::npos});
  }
  return packets;
}

// Once FFmpeg has looked at the streams, it guesses a length for a file that states none. So
// `stated_seconds` is left out only for a file that is sure to state one.
Movie read_movie(Format format, std::optional<double> stated_seconds, const MediaLimits& limits) {
  const Options options{
      "-of", "json=compact=1", "-show_entries",
      std::string(kStreamEntries) + ":packet=stream_index,pts_time,duration_time,flags"};
  Ffmpeg ffprobe(kFfprobe, options + input_options(demuxer_of(format)));
  const json report = json::parse(ffprobe.finish());
  // A live recording states no length, and may stop anywhere.
  if (report.at("streams").empty() ||
      (ffprobe.saw_truncation() && report.at("format").contains("duration"))) {
    throw Refused{Cause::kBroken};
  }
  const json* video = main_stream(report, "video");
  if (video == nullptr) throw Refused{Cause::kNoVideo};

  Movie movie{.format = format, .video = read_video(*video)};
  std::vector<Packet> sound;
  if (const json* audio = main_stream(report, "audio")) {
    movie.audio = {audio->at("index"), audio->value("codec_name", ""), audio->value("profile", ""),
                   audio->value("channels", 0)};
    sound = packets_of(report, movie.audio->index);
  }
  measure(movie, packets_of(report, movie.video.index), sound,
          stated_seconds.value_or(number(report.at("format"), "duration")));
  check_limits(movie.video.stored, static_cast<double>(movie.video.frames), movie.seconds, limits);
  return movie;
}

}  // namespace

Movie probe(Format format, const MediaLimits& limits) {
  return read_movie(format, check_header(format, limits), limits);
}

Movie probe_intermediate(Format format, const MediaLimits& limits) {
  return read_movie(format, std::nullopt, limits);
}

std::vector<std::int64_t> audio_offsets_in_output() {
  const Options options{
      "-of", "json=compact=1", "-nofind_stream_info", "-ignore_editlist", "1", "-select_streams",
      "a",   "-show_entries",  "packet=pos"};
  const json report =
      json::parse(Ffmpeg(kFfprobe, options + input_options("mov", convert::kOutput)).finish());
  std::vector<std::int64_t> offsets;
  for (const json& packet : report.at("packets")) {
    offsets.push_back(std::llround(number(packet, "pos")));
  }
  return offsets;
}

}  // namespace breakroom::media
