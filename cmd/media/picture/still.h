#pragma once

#include "cmd/media/picture/encode.h"
#include "cmd/media/picture/profile.h"

namespace breakroom::media {

// How a file says that its pixels are to be shown, and what its poster wants changed.
struct Look {
  Profile profile;
  int orientation = 1;  // EXIF's number for it.
  convert::Retouch retouch;
};

// These return what ImageMagick found in the file.
Profile embedded_profile(const Magick::Image& image);
int embedded_orientation(const Magick::Image& image);

// The orientation in a block of EXIF data; 1, for upright, if it has none.
int exif_orientation(std::string_view exif);

// Brings pixels into sRGB, turns them upright, retouches and writes them. `image` is used up.
convert::Result prepare_still(Raster raster, const Look& look, Fidelity fidelity);
convert::Result prepare_still(Magick::Image& image, const Look& look, Fidelity fidelity);

}  // namespace breakroom::media
