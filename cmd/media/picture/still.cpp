#include "cmd/media/picture/still.h"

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

convert::Result prepare_still(Magick::Image& image, const Profile& profile, Fidelity fidelity) {
  convert_to_srgb(image, profile);
  turn_upright(image, exif_orientation(profile_bytes(image, "exif")));
  return write_still(image, fidelity);
}

void turn_upright(Magick::Image& image, int orientation) {
  if (orientation < 2 || orientation > 8) return;
  image.orientation(static_cast<Magick::OrientationType>(orientation));
  image.autoOrient();
}

int exif_orientation(std::string_view exif) {
  if (exif.empty()) return 1;
  // ImageMagick parses EXIF only behind the marker that it has in a JPEG, and not in PNG or WebP.
  const std::string marker("Exif\0\0", 6);
  const std::string marked = (exif.starts_with(marker) ? "" : marker) + std::string(exif);
  Magick::Image carrier = image_of({1, 1}, "RGB", "   ");
  carrier.profile("exif", Magick::Blob(marked.data(), marked.size()));
  const std::string value = carrier.attribute("exif:Orientation");
  return value.size() == 1 ? value[0] - '0' : 1;
}

}  // namespace breakroom::media
