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
  enum class Depth { kByte, kDeep };

  // Returns nothing for a profile that is not three curves and a matrix.
  static std::optional<MatrixColours> of(const Profile& profile, Depth depth);

  // Converts in place. The depth must be kByte.
  void convert_to_srgb(Raster& raster) const;

  // Converts a row of 16-bit RGB into row `y`, whose alpha stays. The depth must be kDeep.
  void convert_to_srgb(const std::uint16_t* rgb, Raster& raster, std::int64_t y) const;

 private:
  void set(std::uint8_t* pixel, std::size_t red, std::size_t green, std::size_t blue) const;

  // Linear sRGB in fixed point. Each channel's level gives some light, and the three add up.
  using Light = std::array<std::int32_t, 3>;
  std::array<std::vector<Light>, 3> light_of_level_;
  std::vector<std::uint8_t> level_of_light_;
};

}  // namespace breakroom::media
