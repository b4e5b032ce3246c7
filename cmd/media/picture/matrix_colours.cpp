#include "cmd/media/picture/matrix_colours.h"

#include <lcms2.h>

namespace breakroom::media {
namespace {

constexpr std::int32_t kWhite = 1 << 14;  // A fifth of a level at sRGB's steepest.
constexpr int kSpareBits = 4;             // The other 12 of 16 tell all of sRGB's levels apart.

using OwnedTransform = std::unique_ptr<void, void (*)(void*)>;
using Curve = std::unique_ptr<cmsToneCurve, void (*)(cmsToneCurve*)>;

// The curve is a formula: a table would clip at black and white.
Profile linear_srgb() {
  Profile profile(cmsCreate_sRGBProfile(), cmsCloseProfile);
  const Curve straight(cmsBuildGamma(nullptr, 1), cmsFreeToneCurve);
  for (const auto tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag}) {
    cmsWriteTag(profile.get(), tag, straight.get());
  }
  return profile;
}

std::vector<std::uint8_t> srgb_levels() {
  std::vector<std::uint8_t> levels(kWhite + 1);
  for (std::int32_t light = 0, level = 0; light <= kWhite; ++light) {
    while (level < 255 && srgb_light((level + 0.5) / 255) * kWhite < light) ++level;
    levels[light] = level;
  }
  return levels;
}

// Floating point retains the light that lies outside sRGB, which may cancel out in a sum.
std::array<float, 3> light_of(const OwnedTransform& to_light, std::size_t channel, float signal) {
  std::array<float, 3> colour{};
  colour.at(channel) = signal;
  cmsDoTransform(to_light.get(), colour.data(), colour.data(), 1);
  return colour;
}

}  // namespace

std::optional<MatrixColours> MatrixColours::of(const Profile& profile, Depth depth) {
  if (!profile || cmsGetColorSpace(profile.get()) != cmsSigRgbData ||
      cmsIsMatrixShaper(profile.get()) == 0 || cmsIsTag(profile.get(), cmsSigAToB0Tag) != 0) {
    return std::nullopt;
  }
  const OwnedTransform to_light(cmsCreateTransform(profile.get(), TYPE_RGB_FLT, linear_srgb().get(),
                                                   TYPE_RGB_FLT, INTENT_RELATIVE_COLORIMETRIC, 0),
                                cmsDeleteTransform);
  if (!to_light) return std::nullopt;

  const int top = depth == Depth::kByte ? 0xFF : 0xFFFF >> kSpareBits;
  MatrixColours colours;
  colours.level_of_light_ = srgb_levels();
  const std::array<float, 3> black = light_of(to_light, 0, 0);
  for (std::size_t channel = 0; channel < 3; ++channel) {
    colours.light_of_level_[channel].resize(top + 1);
    for (int level = 0; level <= top; ++level) {
      const std::array<float, 3> light =
          light_of(to_light, channel, static_cast<float>(level) / static_cast<float>(top));
      for (std::size_t i = 0; i < 3; ++i) {
        // Each of the three holds the light of black, which must count once.
        const double share = light[i] - (channel == 0 ? 0 : black[i]);
        if (!(std::abs(share) < 1000)) return std::nullopt;
        colours.light_of_level_[channel][level][i] =
            static_cast<std::int32_t>(std::lround(share * kWhite));
      }
    }
  }
  return colours;
}

inline void MatrixColours::set(std::uint8_t* pixel, std::size_t red, std::size_t green,
                               std::size_t blue) const {
  // Copies, since the compiler must assume that writing a byte changes the tables.
  const Light r = light_of_level_[0].data()[red];
  const Light g = light_of_level_[1].data()[green];
  const Light b = light_of_level_[2].data()[blue];
  const std::uint8_t* const levels = level_of_light_.data();
  pixel[0] = levels[std::clamp(r[0] + g[0] + b[0], 0, kWhite)];
  pixel[1] = levels[std::clamp(r[1] + g[1] + b[1], 0, kWhite)];
  pixel[2] = levels[std::clamp(r[2] + g[2] + b[2], 0, kWhite)];
}

void MatrixColours::convert_to_srgb(Raster& raster) const {
  const std::int64_t step = raster.pixel_bytes();
  std::uint8_t* const end = raster.bytes.data() + raster.bytes.size();
  for (std::uint8_t* pixel = raster.bytes.data(); pixel != end; pixel += step) {
    set(pixel, pixel[0], pixel[1], pixel[2]);
  }
}

void MatrixColours::convert_to_srgb(const std::uint16_t* rgb, Raster& raster,
                                    std::int64_t y) const {
  for (std::int64_t x = 0; x < raster.size.width; ++x, rgb += 3) {
    set(raster.at(x, y), rgb[0] >> kSpareBits, rgb[1] >> kSpareBits, rgb[2] >> kSpareBits);
  }
}

}  // namespace breakroom::media
