// Writes sRGB images as bare pixels. Every setting is fixed or follows from the size, so that none
// tells of the source.
#pragma once

#include "cmd/media/picture/magick.h"
#include "lib/convert/convert.h"

namespace breakroom::media {

enum class Fidelity { kLossy, kLossless };

// Writes the output and its thumbnail: a PNG if it is lossless or transparent, or else a JPEG.
convert::Result write_still(Magick::Image& image, Fidelity fidelity);

// Writes the thumbnail of a file that is displayed at `shown`. Fills in all but the extension.
convert::Result write_thumbnail(Magick::Image image, Size shown);

// The size in real pixels of that thumbnail.
Size thumbnail_size(Size shown);

}  // namespace breakroom::media
