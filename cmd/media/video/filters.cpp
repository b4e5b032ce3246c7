#include "cmd/media/video/filters.h"

#include <set>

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

std::string resize(const VideoStream& video, Size target, const char* range) {
  std::string matrix = matrix_of(video);
  // The scale filter has names of its own for these two.
  if (matrix == "bt2020nc") matrix = "bt2020";
  if (matrix == "bt470bg") matrix = "bt470";
  return std::string(video.interlaced ? "yadif," : "") + "scale=" + std::to_string(target.width) +
         ":" + std::to_string(target.height) + ":flags=bicubic+accurate_rnd+full_chroma_int" +
         ":in_color_matrix=" + matrix + ":out_color_matrix=" + matrix + ":out_range=" + range +
         ",setsar=1";
}

// 203 nits are HDR's white. Up to 0.7 of that nothing changes, and the highlights are bent.
std::string tone_map(const VideoStream& video) {
  return ",format=yuv444p10,zscale=rin=tv:min=" + matrix_of(video) + ":pin=" + primaries_of(video) +
         ":tin=" + transfer_of(video) +
         ":t=linear:npl=203,format=gbrpf32le,zscale=p=bt709"
         ",tonemap=mobius:param=0.7:desat=0:peak=5,zscale=t=bt709:m=bt709:r=tv,format=yuv444p";
}

}  // namespace

std::string conversion_filters(const VideoStream& video, Size target) {
  // Frames carry captions and profiles on to the encoder.
  return resize(video, target, "tv") + (is_hdr(video) ? tone_map(video) : "") +
         ",format=yuv420p,sidedata=delete";
}

std::string thumbnail_filters(const VideoStream& video, Size target) {
  if (is_hdr(video)) return resize(video, target, "tv") + tone_map(video) + ",scale,format=rgb24";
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
