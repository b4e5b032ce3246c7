#pragma once

#include <memory>

#include "cmd/media/picture/colour.h"
#include "cmd/media/picture/still.h"
#include "lib/base/convert/convert.h"

struct WebPAnimEncoder;

namespace breakroom::media {

// Writes an animated WebP and its thumbnail. It takes a frame at a time, so that memory does not
// grow with their number.
class Animation {
 public:
  struct Settings {
    Size size;
    int plays = 0;  // 0 is for ever.
    bool lossless = false;
    Look look;
  };

  explicit Animation(const Settings& settings);

  // `frame` is the whole canvas, in RGBA.
  void add(Raster frame, int milliseconds);
  convert::Result finish();

 private:
  Settings settings_;
  Size shown_;
  SrgbConverter colours_;
  std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_;
  int elapsed_ = 0;
  bool transparent_ = false;
  convert::Result result_;
};

}  // namespace breakroom::media
