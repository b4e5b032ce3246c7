// JPEG. ImageMagick reads the header, and the pixels of the rare grey or CMYK file.
#include "cmd/media/picture/budget.h"
#include "cmd/media/picture/jpeg_codec.h"
#include "cmd/media/picture/picture.h"
#include "cmd/media/picture/still.h"

namespace breakroom::media {

convert::Result prepare_jpeg(std::string_view file, const MediaLimits& limits,
                             const convert::Retouch& retouch) {
  const Magick::Image header = read_header("JPEG", file);
  check_budget(size_of(header), 1, limits);
  const Look look{embedded_profile(header), embedded_orientation(header), retouch};
  if (header.colorSpace() == Magick::sRGBColorspace) {
    return prepare_still(decode_jpeg(file, size_of(header)), look, Fidelity::kLossy);
  }
  Magick::Image image = read_first_frame("JPEG", file);
  return prepare_still(image, look, Fidelity::kLossy);
}

}  // namespace breakroom::media
