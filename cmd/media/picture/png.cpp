// PNG and APNG. ImageMagick knows neither the animation chunks, eXIf nor cICP, so they are read
// here.
#include "cmd/media/bytes.h"
#include "cmd/media/picture/apng.h"
#include "cmd/media/picture/budget.h"
#include "cmd/media/picture/picture.h"

namespace breakroom::media {
namespace {

// Tries the colour chunks in the order of precedence that the PNG specification gives.
Profile profile_of(const std::vector<PngChunk>& chunks, const Magick::Image& image) {
  if (const auto codes = find_chunk(chunks, "cICP"); codes && codes->size() == 4) {
    return profile_of_code_points(big_endian(*codes, 0, 1), big_endian(*codes, 1, 1));
  }
  if (Profile profile = embedded_profile(image)) return profile;
  const auto gamma = find_chunk(chunks, "gAMA");
  if (find_chunk(chunks, "sRGB") || !gamma || gamma->size() != 4) return nullptr;
  const auto number = [](std::string_view data, std::size_t index) {
    return big_endian(data, index * 4, 4) / 100'000.0;
  };
  const auto points = find_chunk(chunks, "cHRM");
  if (!points || points->size() != 32) return profile_of_gamma(number(*gamma, 0), std::nullopt);
  Chromaticities xy{};
  for (std::size_t i = 0; i < xy.size(); ++i) xy[i] = number(*points, i);
  return profile_of_gamma(number(*gamma, 0), xy);
}

// Pixels before the first frame are for old viewers, and no browser shows them.
bool has_stand_in(const std::vector<PngChunk>& chunks) {
  const auto first = [&](std::string_view type) {
    return std::ranges::find(chunks, type, &PngChunk::type);
  };
  return first("acTL") < first("IDAT") && first("IDAT") < first("fcTL") &&
         first("fcTL") != chunks.end();
}

}  // namespace

convert::Result prepare_png(std::string_view file, const MediaLimits& limits,
                            const convert::Retouch& retouch) {
  const Size size{big_endian(file, 16, 4), big_endian(file, 20, 4)};
  check_budget(size, 1, limits);
  const std::vector<PngChunk> chunks = read_png_chunks(file);
  const std::string_view control = find_chunk(chunks, "acTL").value_or("");
  const std::int64_t frames = control.empty() ? 1 : big_endian(control, 0, 4);
  if (frames > 1) check_budget(size, frames, limits);

  // Browsers do not miss the last chunk. Behind a file that has it, a second one is never read.
  const std::string_view end("\0\0\0\0IEND\xAE\x42\x60\x82", 12);
  Magick::Image image = read_first_frame("PNG", std::string(file).append(end));
  const auto exif = find_chunk(chunks, "eXIf");
  const Look look{profile_of(chunks, image),
                  exif ? exif_orientation(*exif) : embedded_orientation(image), retouch};
  if (frames <= 1 && !has_stand_in(chunks)) return prepare_still(image, look, Fidelity::kLossless);

  Animation animation({.size = size,
                       .plays = static_cast<int>(big_endian(control, 4, 4)),
                       .lossless = true,
                       .look = look});
  play_apng(chunks, size, frames, animation);
  return animation.finish();
}

}  // namespace breakroom::media
