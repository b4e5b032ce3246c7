// Brings pixels into sRGB. Little CMS is called directly: ImageMagick's own use of it goes through
// floating point, and takes several times as long as all the rest of a photo's conversion.
#pragma once

#include "cmd/media/picture/magick.h"
#include "cmd/media/picture/profile.h"

namespace breakroom::media {

// Takes RGB, grey or CMYK, at any depth. A profile that does not suit the image is ignored.
void convert_to_srgb(Magick::Image& image, const Profile& profile);

// The same for the frames of an animation.
class FrameColours {
 public:
  explicit FrameColours(const Profile& profile);
  void convert_to_srgb(std::string& rgba) const;

 private:
  std::shared_ptr<void> transform_;
};

}  // namespace breakroom::media
