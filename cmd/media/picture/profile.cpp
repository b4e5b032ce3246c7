#include "cmd/media/picture/profile.h"

#include <lcms2.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

namespace breakroom::media {
namespace {

constexpr Chromaticities kSrgb{0.3127, 0.3290, 0.640, 0.330, 0.300, 0.600, 0.150, 0.060};
constexpr Chromaticities kBt2020{0.3127, 0.3290, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046};
constexpr Chromaticities kCinemaP3{0.314, 0.351, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060};
constexpr Chromaticities kDisplayP3{0.3127, 0.3290, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060};
constexpr double kHdrWhiteNits = 203;

Profile owned(cmsHPROFILE profile) {
  return profile == nullptr ? nullptr : Profile(profile, cmsCloseProfile);
}

// Leaves shadows and midtones alone, and bends the highlights to stay below white.
double roll_off(double nits) {
  constexpr double kKnee = 0.7;
  const double light = nits / kHdrWhiteNits;
  return light <= kKnee ? light : kKnee + (1 - kKnee) * std::tanh((light - kKnee) / (1 - kKnee));
}

// PQ and HLG are the curves of ITU-R BT.2100.
double pq_light(double signal) {
  const double power = std::pow(signal, 1 / 78.84375);
  const double ratio = std::max(power - 0.8359375, 0.0) / (18.8515625 - 18.6875 * power);
  return roll_off(10'000 * std::pow(ratio, 1 / 0.1593017578125));
}

double hlg_light(double signal) {
  const double scene = signal <= 0.5
                           ? signal * signal / 3
                           : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
  return roll_off(1000 * std::pow(scene, 1.2));
}

Profile build(const Chromaticities& xy, const std::function<double(double)>& light) {
  constexpr int kSteps = 4096;
  std::vector<float> table(kSteps);
  for (int i = 0; i < kSteps; ++i) table[i] = static_cast<float>(light(i / (kSteps - 1.0)));
  const std::unique_ptr<cmsToneCurve, void (*)(cmsToneCurve*)> curve(
      cmsBuildTabulatedToneCurveFloat(nullptr, kSteps, table.data()), cmsFreeToneCurve);
  if (!curve) throw std::bad_alloc();
  const cmsCIExyY white{xy[0], xy[1], 1};
  const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
  const std::array<cmsToneCurve*, 3> curves{curve.get(), curve.get(), curve.get()};
  return owned(cmsCreateRGBProfile(&white, &primaries, curves.data()));
}

}  // namespace

double srgb_light(double signal) {
  return signal <= 0.04045 ? signal / 12.92 : std::pow((signal + 0.055) / 1.055, 2.4);
}

Profile profile_of_icc(std::string_view icc) {
  if (icc.empty()) return nullptr;
  return owned(cmsOpenProfileFromMem(icc.data(), icc.size()));
}

Profile profile_of_code_points(unsigned primaries, unsigned transfer) {
  const Chromaticities& xy = primaries == 9    ? kBt2020
                             : primaries == 11 ? kCinemaP3
                             : primaries == 12 ? kDisplayP3
                                               : kSrgb;
  switch (transfer) {
    case 8:
      return build(xy, [](double signal) { return signal; });
    case 16:
      return build(xy, pq_light);
    case 18:
      return build(xy, hlg_light);
    default:
      return xy == kSrgb ? nullptr : build(xy, srgb_light);
  }
}

Profile profile_of_gamma(double gamma, const std::optional<Chromaticities>& chromaticities) {
  // Programs write 1/2.2 when they mean sRGB.
  if (gamma <= 0 || std::abs(gamma * 2.2 - 1) < 0.02) {
    return chromaticities ? build(*chromaticities, srgb_light) : nullptr;
  }
  return build(chromaticities.value_or(kSrgb),
               [&](double signal) { return std::pow(signal, 1 / gamma); });
}

}  // namespace breakroom::media
