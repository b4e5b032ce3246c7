#include "cmd/media/video/tone_map.h"

namespace breakroom::media {
namespace {

// 203 nits are HDR's white. Up to the knee nothing changes, and the highlights are bent so that the
// peak becomes white. Both count in whites.
const std::string kWhiteNits = "203";
constexpr double kKnee = 0.7;
constexpr double kPeak = 5;

// The nits of the signal ld(0), by BT.2100.
constexpr const char* kHlgNits =
    "1000*pow(if(lt(ld(0),0.5),ld(0)*ld(0)/3,(exp((ld(0)-0.55991073)/0.17883277)+0.28466892)/12),"
    "1.2)";
constexpr const char* kPqNits =
    "10000*pow(max(pow(ld(0),1/78.84375)-0.8359375,0)/(18.8515625-18.6875*pow(ld(0),1/78.84375)),"
    "1/0.1593017578125)";

// Does to a 10-bit frame's luma what `tone_map` does to a grey, and goes to 8 bits.
std::string map_as_grey(const HdrColours& colours) {
  const std::string nits = colours.transfer == "smpte2084" ? kPqNits : kHlgNits;
  const std::string bend = std::to_string(1 / (1 - kKnee) - 1 / (kPeak - kKnee));
  const std::string signal = "st(0,clip((val-64)/876,0,1));";
  const std::string light = "st(0," + nits + "/" + kWhiteNits + ");";
  const std::string past_knee = "st(1,max(ld(0)-" + std::to_string(kKnee) + ",0));";
  const std::string bent = "min(ld(0)-ld(1)+ld(1)/(1+" + bend + "*ld(1)),1)";
  // Without the new tag, FFmpeg 7 would convert the frame before it blends it with a mapped one.
  return "lutyuv=y='" + signal + light + past_knee + "64+4*round(219*pow(" + bent +
         ",1/2.4))',setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709,zscale";
}

std::string resample(Size size) {
  // As centred samples, the colours pass through unblurred.
  return "zscale=" + std::to_string(size.width) + ":" + std::to_string(size.height) +
         ":f=bilinear:cin=center:c=center";
}

}  // namespace

std::string tone_map(const HdrColours& colours) {
  return "format=yuv444p10,zscale=rin=tv:min=" + colours.matrix + ":pin=" + colours.primaries +
         ":tin=" + colours.transfer + ":t=linear:npl=" + kWhiteNits +
         ":p=bt709,format=gbrpf32le,tonemap=mobius:desat=0:param=" + std::to_string(kKnee) +
         ":peak=" + std::to_string(kPeak) + ",zscale=t=bt709:m=bt709:r=tv,format=yuv444p";
}

// Four pixels share a colour, so the costly mapping runs at half the size. It gives their colour,
// and how far their luma is from a grey's. That is added to each pixel's own luma, mapped as a
// grey.
std::string fast_tone_map(const HdrColours& colours, Size size) {
  std::string graph = "format=yuv420p10,split[full][to_halve];";
  graph += "[full]" + map_as_grey(colours) + ",format=yuv420p[detail];";
  graph += "[to_halve]" + resample({size.width / 2, size.height / 2}) +
           ",format=yuv444p10,split[half][half_again];";
  graph += "[half]" + tone_map(colours) + "[mapped];";
  graph += "[half_again]" + map_as_grey(colours) + ",format=yuv444p[grey];";
  graph +=
      "[mapped][grey]blend=c0_mode=grainextract," + resample(size) + ",format=yuv420p[colour];";
  return graph + "[colour][detail]blend=c0_mode=grainmerge";
}

}  // namespace breakroom::media
