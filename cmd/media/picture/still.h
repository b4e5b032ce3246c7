#pragma once

#include "cmd/media/picture/encode.h"
#include "cmd/media/picture/profile.h"

namespace breakroom::media {

// The ICC profile that ImageMagick found in the file.
Profile embedded_profile(const Magick::Image& image);

// Brings a decoded image into sRGB, turns it as its EXIF says, and writes it.
convert::Result prepare_still(Magick::Image& image, const Profile& profile, Fidelity fidelity);

// Turns and mirrors the image for one of EXIF's eight orientations.
void turn_upright(Magick::Image& image, int orientation);

// The orientation in a block of EXIF data; 1, for upright, if it has none.
int exif_orientation(std::string_view exif);

}  // namespace breakroom::media
