#include "cmd/media/picture/still.h"

#include "cmd/media/picture/burn.h"
#include "cmd/media/picture/colour.h"

namespace breakroom::media {
namespace {

std::string_view profile_bytes(const Magick::Image& image, const char* name) {
  const auto* profile = MagickCore::GetImageProfile(image.constImage(), name);
  if (profile == nullptr) return {};
  return {reinterpret_cast<const char*>(MagickCore::GetStringInfoDatum(profile)),
          MagickCore::GetStringInfoLength(profile)};
}

}  // namespace

Profile embedded_profile(const Magick::Image& image) {
  return profile_of_icc(profile_bytes(image, "icc"));
}

int embedded_orientation(const Magick::Image& image) {
  return exif_orientation(profile_bytes(image, "exif"));
}

convert::Result prepare_still(Raster raster, const Look& look, Fidelity fidelity) {
  SrgbConverter(look.profile, raster.channels).convert(raster);
  raster = burnt(upright(std::move(raster), look.orientation), look.retouch);
  return write_still(std::move(raster), fidelity);
}

convert::Result prepare_still(Magick::Image& image, const Look& look, Fidelity fidelity) {
  Raster raster = srgb_raster_of(image, look.profile);
  image = Magick::Image();  // Frees its pixels before the turn and the writer need room.
  return prepare_still(std::move(raster),
                       {.orientation = look.orientation, .retouch = look.retouch}, fidelity);
}

int exif_orientation(std::string_view exif) {
  if (exif.empty()) return 1;
  // ImageMagick parses EXIF only behind the marker that it has in a JPEG, and not in PNG or WebP.
  const std::string marker("Exif\0\0", 6);
  const std::string marked = (exif.starts_with(marker) ? "" : marker) + std::string(exif);
  Magick::Image carrier = image_of(Raster({1, 1}, Channels::kRgb));
  carrier.profile("exif", Magick::Blob(marked.data(), marked.size()));
  const std::string value = carrier.attribute("exif:Orientation");
  return value.size() == 1 ? value[0] - '0' : 1;
}

}  // namespace breakroom::media
