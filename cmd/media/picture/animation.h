#pragma once

#include <memory>
#include <string>

#include "cmd/media/picture/colour.h"
#include "lib/convert/convert.h"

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
    Profile profile;
    int orientation = 1;  // As in EXIF.
  };

  explicit Animation(const Settings& settings);

  // `rgba` is the whole canvas, with a byte for each channel.
  void add(std::string rgba, int milliseconds);
  convert::Result finish();

 private:
  Settings settings_;
  Size shown_;
  FrameColours colours_;
  std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_;
  int elapsed_ = 0;
  convert::Result result_;
};

}  // namespace breakroom::media
