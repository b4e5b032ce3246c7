#include "cmd/media/video/probe.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cmd/media/confine/confine.h"
#include "cmd/media/video/ffmpeg.h"
#include "cmd/media/video/hidden.h"
#include "cmd/media/video/selection.h"
#include "cmd/media/video/timing.h"

namespace breakroom::media {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Size, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rect, left, top, size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(View, size, crop, alpha_stream, hides_pixels)

namespace {

using convert::Cause;
using nlohmann::json;

// A recorder that is set to stop at the limit overshoots it by a frame or two.
constexpr double kSpareSeconds = 0.5;

// None of an upload's tags is asked for: one in a legacy encoding would spoil the JSON.
constexpr const char* kStreamEntries =
    "format=duration:stream=index,codec_type,codec_name,profile,pix_fmt,width,height,nb_frames,"
    "sample_aspect_ratio,field_order,color_space,color_primaries,color_transfer,channels"
    ":stream_disposition=default,attached_pic,timed_thumbnails"
    ":stream_side_data=side_data_type,displaymatrix";
constexpr const char* kPacketEntries =
    ":packet=stream_index,pts_time,duration_time,flags:packet_side_data=side_data_type";

// ffprobe prints most numbers as strings.
double number(const json& object, const char* key) {
  return std::strtod(object.value(key, "0").c_str(), nullptr);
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

// Nothing is decoded for this.
json read_file_header(Format format) {
  const Options options{"-of", "json", "-nofind_stream_info", "-show_entries",
                        std::string(kStreamEntries) + ":stream=duration"};
  json report = json::parse(Ffmpeg(kFfprobe, options + input_options(demuxer_of(format))).finish());
  require_intact(!report.at("streams").empty());
  return report;
}

// Returns the length that the file states, or 0.
double check_header(const json& header, const json& video, const Track& track,
                    const MediaLimits& limits) {
  // A fragmented file says "unknown" with the largest number, and its clock need not start at 0.
  const double whole = track.fragmented ? 0 : number(header.at("format"), "duration");
  const double picture = track.fragmented ? 0 : number(video, "duration");
  check_limits(stored_size(video), number(video, "nb_frames"), std::max(whole, picture), limits);
  return whole > 0 ? whole : picture;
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
                    .interlaced = fields != "progressive" && fields != "unknown"};
  if (video.codec.empty()) throw Refused{Cause::kUnsupported};
  if (video.stored.pixels() <= 0 || video.pixel_format.empty()) throw Refused{Cause::kBroken};

  std::istringstream aspect(stream.value("sample_aspect_ratio", ""));
  double across = 0;
  double down = 0;
  char colon = 0;
  if (aspect >> across >> colon >> down && across > 0 && down > 0) {
    video.pixel_aspect = across / down;
  }
  for (const json& side : stream.value("side_data_list", json::array())) {
    if (side.contains("displaymatrix"))
      video.display = DisplayMatrix::parse(side.at("displaymatrix"));
    video.has_icc |= side.value("side_data_type", "") == "ICC Profile";
    video.cropped_by_ffmpeg |= side.value("side_data_type", "") == "Frame Cropping";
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

bool has_additions(const json& report, int stream) {
  const auto is_addition = [](const json& side) {
    return side.value("side_data_type", "") == "Matroska BlockAdditional";
  };
  return std::ranges::any_of(report.at("packets"), [&](const json& packet) {
    return packet.at("stream_index") == stream && packet.contains("side_data_list") &&
           std::ranges::any_of(packet.at("side_data_list"), is_addition);
  });
}

json read_packets(Format format, const std::string& more_entries = "") {
  const Options options{"-of", "json=compact=1", "-show_entries",
                        std::string(kStreamEntries) + kPacketEntries + more_entries};
  Ffmpeg ffprobe(kFfprobe, options + input_options(demuxer_of(format)));
  json report = json::parse(ffprobe.finish());
  // A live recording states no length, and may stop anywhere.
  require_intact(!ffprobe.saw_truncation() || !report.at("format").contains("duration"));
  return report;
}

Movie read_movie(Format format, const json& report, const Selection& selection,
                 double stated_seconds, const MediaLimits& limits) {
  const json& streams = report.at("streams");
  Movie movie{.format = format, .video = read_video(streams.at(selection.video))};
  movie.video.has_additions = has_additions(report, selection.video);
  movie.video.redescribed = selection.picture.redescribed;
  std::vector<Packet> sound;
  if (selection.audio) {
    const json& audio = streams.at(*selection.audio);
    movie.audio = {*selection.audio, audio.value("codec_name", ""), audio.value("profile", ""),
                   audio.value("channels", 0)};
    sound = packets_of(report, *selection.audio);
  }
  measure(movie, packets_of(report, selection.video), sound, stated_seconds);
  check_limits(movie.video.stored, static_cast<double>(movie.video.frames), movie.seconds, limits);
  return movie;
}

}  // namespace

Movie probe(Format format, const MediaLimits& limits) {
  const json header = read_file_header(format);
  const Selection selection = select_streams(header.at("streams"), format);
  const json& video = header.at("streams").at(selection.video);
  // Once FFmpeg has looked at the streams, it guesses a length for a file that states none.
  const double stated_seconds = check_header(header, video, selection.picture, limits);
  HeaderScan scan(format, selection.video, video.value("codec_name", ""));
  Movie movie = read_movie(format, read_packets(format), selection, stated_seconds, limits);
  movie.video.view = view_of(movie, selection.picture, scan.finish(), limits);
  return movie;
}

std::string view_tag(const View& view) {
  return "comment=" + json(view).dump();
}

Movie probe_intermediate(Format format, const MediaLimits& limits) {
  const json report = read_packets(format, ":format_tags=comment");
  const json tags = report.at("format").value("tags", json::object());
  if (tags.empty()) return probe(format, limits);  // An earlier release wrote it.

  Selection selection;  // The picture comes first, and then any sound.
  const json& streams = report.at("streams");
  if (streams.size() > 1 && streams[1].value("codec_type", "") == "audio") selection.audio = 1;
  Movie movie =
      read_movie(format, report, selection, number(report.at("format"), "duration"), limits);
  movie.video.view = json::parse(tags.front().get<std::string>()).get<View>();
  return movie;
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
