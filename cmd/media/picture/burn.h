// Carries out a poster's retouch on upright pixels, before anything is written.
#pragma once

#include "cmd/media/picture/raster.h"
#include "lib/base/convert/retouch.h"

namespace breakroom::media {

// A pixel that a cover touches turns opaque black, and one that the crop cuts through goes.
Raster burnt(Raster raster, const convert::Retouch& retouch);
Size burnt(Size size, const convert::Retouch& retouch);

}  // namespace breakroom::media
