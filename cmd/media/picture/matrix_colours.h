// The quick way to sRGB from a profile of three curves and a matrix, such as an iPhone's Display
// P3. Little CMS fills the tables. Its own loop over the pixels would double a photo's time.
#pragma once

#include <array>
#include <optional>

#include "cmd/media/picture/profile.h"
#include "cmd/media/picture/raster.h"

namespace breakroom::media {

class MatrixColours {
 public:
  // Absent for any other kind of profile.
  static std::optional<MatrixColours> of(const Profile& profile);

  void convert_to_srgb(Raster& raster) const;

 private:
  // Linear sRGB in fixed point. Each channel's level gives some light, and the three add up.
  using Light = std::array<std::int32_t, 3>;
  std::array<std::array<Light, 256>, 3> light_of_level_{};
  std::vector<std::uint8_t> level_of_light_;
};

}  // namespace breakroom::media
