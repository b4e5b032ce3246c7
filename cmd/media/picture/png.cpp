// PNG and APNG. ImageMagick knows neither the animation chunks nor cICP, so they are read here.
#include <map>
#include <vector>

#include "cmd/media/bytes.h"
#include "cmd/media/confine/confine.h"
#include "cmd/media/picture/animation.h"
#include "cmd/media/picture/budget.h"
#include "cmd/media/picture/picture.h"
#include "cmd/media/picture/still.h"
#include "cmd/media/video/ffmpeg.h"

namespace breakroom::media {
namespace {

struct Chunks {
  std::map<std::string_view, std::string_view> first;  // The first of each type.
  std::vector<int> delays;                             // Of each frame, in milliseconds.
};

int delay_of(std::string_view frame_control) {
  const std::uint32_t denominator = big_endian(frame_control, 22, 2);
  return static_cast<int>(big_endian(frame_control, 20, 2) * 1000 /
                          (denominator == 0 ? 100 : denominator));
}

Chunks read_chunks(std::string_view file) {
  Chunks chunks;
  for (std::size_t at = 8; at + 12 <= file.size() && !chunks.first.contains("IEND");) {
    const std::size_t length = big_endian(file, at, 4);
    const std::string_view type = file.substr(at + 4, 4);
    const std::string_view data = file.substr(at + 8, length);
    chunks.first.emplace(type, data);
    if (type == "fcTL") chunks.delays.push_back(delay_of(data));
    at += length + 12;
  }
  return chunks;
}

// In the order of precedence that the PNG specification gives.
Profile profile_of(const Chunks& chunks, const Magick::Image& image) {
  const auto& first = chunks.first;
  if (first.contains("cICP")) {
    return profile_of_code_points(big_endian(first.at("cICP"), 0, 1),
                                  big_endian(first.at("cICP"), 1, 1));
  }
  if (Profile profile = embedded_profile(image)) return profile;
  if (first.contains("sRGB") || !first.contains("gAMA")) return nullptr;
  const auto number = [&](const char* type, std::size_t index) {
    return big_endian(first.at(type), index * 4, 4) / 100'000.0;
  };
  if (!first.contains("cHRM")) return profile_of_gamma(number("gAMA", 0), std::nullopt);
  Chromaticities xy{};
  for (std::size_t i = 0; i < xy.size(); ++i) xy[i] = number("cHRM", i);
  return profile_of_gamma(number("gAMA", 0), xy);
}

convert::Result animate(const Animation::Settings& settings, const std::vector<int>& delays) {
  Animation animation(settings);
  Ffmpeg decoder(kFfmpeg, input_options("apng") + Options{"-fps_mode", "passthrough", "-pix_fmt",
                                                          "rgba", "-f", "rawvideo", "-frames:v",
                                                          std::to_string(delays.size()), "-"});
  for (const int delay : delays) animation.add(decoder.read(settings.size.pixels() * 4), delay);
  return animation.finish();
}

}  // namespace

convert::Result prepare_png(std::string_view file, const MediaLimits& limits) {
  const Size size{big_endian(file, 16, 4), big_endian(file, 20, 4)};
  check_budget(size, 1, limits);
  const Chunks chunks = read_chunks(file);
  const auto control = chunks.first.find("acTL");
  const std::int64_t frames = control == chunks.first.end() ? 1 : big_endian(control->second, 0, 4);
  if (frames > 1) check_budget(size, frames, limits);

  Magick::Image image = read_first_frame("PNG");
  const Profile profile = profile_of(chunks, image);
  if (frames <= 1) return prepare_still(image, profile, Fidelity::kLossless);

  if (std::ssize(chunks.delays) != frames) throw Refused{convert::Cause::kBroken};
  const auto exif = chunks.first.find("eXIf");
  return animate({.size = size,
                  .plays = static_cast<int>(big_endian(control->second, 4, 4)),
                  .lossless = true,
                  .profile = profile,
                  .orientation = exif == chunks.first.end() ? 1 : exif_orientation(exif->second)},
                 chunks.delays);
}

}  // namespace breakroom::media
