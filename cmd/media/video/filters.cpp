#include "cmd/media/video/filters.h"

#include <set>

#include "cmd/media/video/tone_map.h"

namespace breakroom::media {
namespace {

// What the file says if it is one of `known`, so that none of its words reach a command unchecked.
std::string one_of(const std::string& stated, const std::set<std::string>& known,
                   const char* otherwise) {
  return known.contains(stated) ? stated : otherwise;
}

// Where a file does not say, this guesses as players do.
std::string matrix_of(const VideoStream& video) {
  const char* guess = is_hdr(video)                ? "bt2020nc"
                      : video.stored.height >= 720 ? "bt709"
                                                   : "smpte170m";
  return one_of(video.matrix, {"bt709", "smpte170m", "bt470bg", "bt2020nc"}, guess);
}

std::string primaries_of(const VideoStream& video) {
  return one_of(video.primaries, {"bt709", "smpte170m", "bt470bg", "bt2020", "smpte432"},
                is_hdr(video) ? "bt2020" : "bt709");
}

std::string transfer_of(const VideoStream& video) {
  return one_of(video.transfer, {"smpte170m", "iec61966-2-1", "arib-std-b67", "smpte2084"},
                "bt709");
}

// The scale filter has names of its own for two.
std::string scaler_matrix_of(const VideoStream& video) {
  const std::string matrix = matrix_of(video);
  return matrix == "bt2020nc" ? "bt2020" : matrix == "bt470bg" ? "bt470" : matrix;
}

// FFmpeg has turned the frame by now. One of another size would be cropped in the wrong place, so
// it gets a width of 0, which is an error.
std::string crop_to_view(const VideoStream& video) {
  if (video.view.crop == Rect{}) return "";
  const Size frame = video.display.turned({0, 0, video.stored}, video.stored).size;
  const Rect kept = video.display.turned(even_part(video.view.crop), video.stored);
  using std::to_string;
  return "crop=exact=1:x=" + to_string(kept.left) + ":y=" + to_string(kept.top) +
         ":h=" + to_string(kept.size.height) + ":w=" + to_string(kept.size.width) + "*eq(iw\\," +
         to_string(frame.width) + ")*eq(ih\\," + to_string(frame.height) + "),";
}

// Merely dropping the alpha would bring out the colours under it. Only plain YUV is sure to have
// none: a palette can, and an RGB stream can gain it at any frame.
std::string flatten_on_black(const VideoStream& video) {
  const bool plain =
      video.pixel_format.starts_with("yuv") && !video.pixel_format.starts_with("yuva");
  if (plain && !video.view.alpha_stream) return "";
  return "scale=flags=bicubic+accurate_rnd+full_chroma_int:in_color_matrix=" +
         scaler_matrix_of(video) + ",format=gbrap,premultiply=inplace=1,";
}

// What is hidden goes first, before any filter can mix it into what shows.
std::string resize(const VideoStream& video, Size target, const char* range) {
  const std::string matrix = scaler_matrix_of(video);
  return crop_to_view(video) + flatten_on_black(video) + (video.interlaced ? "yadif," : "") +
         "scale=" + std::to_string(target.width) + ":" + std::to_string(target.height) +
         ":flags=bicubic+accurate_rnd+full_chroma_int" + ":in_color_matrix=" + matrix +
         ":out_color_matrix=" + matrix + ":out_range=" + range + ",setsar=1";
}

HdrColours hdr_colours_of(const VideoStream& video) {
  return {matrix_of(video), primaries_of(video), transfer_of(video)};
}

}  // namespace

std::string conversion_filters(const VideoStream& video, Size target) {
  // Frames carry captions and profiles on to the encoder.
  return resize(video, target, "tv") +
         (is_hdr(video) ? "," + fast_tone_map(hdr_colours_of(video), target) : "") +
         ",format=yuv420p,sidedata=delete";
}

std::string thumbnail_filters(const VideoStream& video, Size target) {
  if (is_hdr(video)) {
    return resize(video, target, "tv") + "," + tone_map(hdr_colours_of(video)) +
           ",scale,format=rgb24";
  }
  return resize(video, target, "pc") + ",format=rgb24";
}

Options colour_tags(const VideoStream& video, bool converted) {
  if (converted && is_hdr(video)) {
    return {"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709"};
  }
  return {"-colorspace",       matrix_of(video), "-color_primaries",
          primaries_of(video), "-color_trc",     transfer_of(video)};
}

}  // namespace breakroom::media
