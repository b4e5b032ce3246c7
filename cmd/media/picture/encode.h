// Writes sRGB pixels and nothing else. Every setting is fixed or follows from the size, so that
// none tells of the source.
#pragma once

#include "cmd/media/picture/magick.h"
#include "lib/base/convert/convert.h"

namespace breakroom::media {

enum class Fidelity { kLossy, kLossless };

// Writes the output and its thumbnail: a PNG if it is lossless or transparent, or else a JPEG.
convert::Result write_still(Raster raster, Fidelity fidelity);

// Writes the thumbnail of a file that is displayed at `shown`. Fills in all but the extension.
convert::Result write_thumbnail(const Raster& raster, Size shown);

// Returns the size in real pixels of the thumbnail of a file that is displayed at `shown`.
Size thumbnail_size(Size shown);

// Blanks the colour under fully transparent pixels, where an erased part of a picture lives on.
void blank_hidden_colour(Raster& raster);

}  // namespace breakroom::media
