#include "cmd/media/video/stream_headers.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include "cmd/media/confine/confine.h"

namespace breakroom::media {
namespace {

constexpr std::int64_t kBlockSide = 16;  // A codec pads a frame to whole blocks.
constexpr std::size_t kLongestLine = 256;

// The filter that passes only the headers. VP9 has none apart from its frames.
std::optional<std::string> header_filter(const std::string& codec) {
  if (codec == "h264") return "filter_units=pass_types=7";
  if (codec == "hevc") return "filter_units=pass_types=32";
  if (codec == "vp9" || codec == "av1") return "noise=amount=0:drop=not(key)";
  return std::nullopt;
}

}  // namespace

// A field's line is: [trace_headers @ ADDRESS] POSITION NAME BITS = VALUE
void HeaderListing::add(std::string_view text) {
  for (const char letter : text) {
    if (letter != '\n') {
      if (line_.size() < kLongestLine) line_ += letter;
      continue;
    }
    // Another thread's message may take the place of the part in brackets.
    std::istringstream words(std::exchange(line_, ""));
    std::string name;
    std::string bits;
    for (std::string word; words >> word && word != "=";) name = std::exchange(bits, word);
    if (std::int64_t value = 0; words >> value) add_field(name, value);
  }
}

// H.264 counts a crop in pairs of pixels, and rows in fours if frames may be coded as two fields.
void HeaderListing::add_field(const std::string& name, std::int64_t value) {
  value = std::clamp<std::int64_t>(value, 0, 1 << 20);
  if (name == "frame_mbs_only_flag") {
    has_fields_ = value == 0;
  } else if (name == "frame_crop_left_offset" || name == "frame_crop_top_offset") {
    headers_.cropped |= value > 0;
  } else if (name == "frame_crop_right_offset") {
    headers_.cropped |= value * 2 >= kBlockSide;
  } else if (name == "frame_crop_bottom_offset") {
    headers_.cropped |= value * (has_fields_ ? 4 : 2) >= kBlockSide;
  } else if (name.ends_with("frame_width_minus_1")) {
    width_ = value;
  } else if (name.ends_with("frame_height_minus_1")) {
    height_ = value;
  } else if (name == "render_width_minus_1") {
    headers_.rendered_less |= width_ - value >= kBlockSide;
  } else if (name == "render_height_minus_1") {
    headers_.rendered_less |= height_ - value >= kBlockSide;
  } else if (name == "vps_max_layers_minus1") {
    headers_.layered |= value > 0;
  }
}

HeaderScan::HeaderScan(Format format, int stream, const std::string& codec) {
  const std::optional<std::string> filter = header_filter(codec);
  if (!filter) return;
  ffmpeg_.emplace(kFfmpeg,
                  Options{"-hide_banner", "-nostats", "-xerror", "-nofind_stream_info"} +
                      input_options(demuxer_of(format)) +
                      Options{"-map", "0:" + std::to_string(stream), "-c", "copy", "-copyinkf"} +
                      Options{"-bsf:v", *filter + ",trace_headers", "-f", "null", "-"},
                  Ffmpeg::Output::kLog);
}

StreamHeaders HeaderScan::finish() {
  if (!ffmpeg_) return {};
  HeaderListing listing;
  for (std::string text; !(text = ffmpeg_->read(Ffmpeg::kPipeBytes)).empty();) listing.add(text);
  StreamHeaders headers = listing.headers();
  try {
    ffmpeg_->finish();
  } catch (const Refused& refused) {
    if (refused.cause != convert::Cause::kBroken) throw;
    headers.unread = true;
  }
  return headers;
}

}  // namespace breakroom::media
