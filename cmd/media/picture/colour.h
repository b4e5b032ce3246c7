// Brings pixels into sRGB. Little CMS is called directly: ImageMagick's own use of it goes through
// floating point, and takes several times as long as all the rest of a photo's conversion.
#pragma once

#include "cmd/media/picture/magick.h"
#include "cmd/media/picture/matrix_colours.h"
#include "cmd/media/picture/profile.h"

namespace breakroom::media {

// Takes RGB, grey or CMYK, at any depth. A profile that does not suit the image is ignored.
Raster srgb_raster_of(Magick::Image& image, const Profile& profile);

// Brings any number of rasters with the given channels into sRGB, in place.
class SrgbConverter {
 public:
  SrgbConverter(const Profile& profile, Channels channels);
  void convert(Raster& raster) const;

 private:
  std::optional<MatrixColours> matrix_;
  std::shared_ptr<void> transform_;  // Converts a profile that is no matrix.
};

}  // namespace breakroom::media
