// The ways in which a file says what its colours mean, each as an ICC profile.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

namespace breakroom::media {

// Null stands for sRGB, and for a description that makes no sense: browsers ignore those too.
using Profile = std::shared_ptr<void>;

// The x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;

// sRGB's curve, from a signal to linear light. Both run from 0 to 1.
double srgb_light(double signal);

Profile profile_of_icc(std::string_view icc);

// The code points of ITU-T H.273, as in HEIC, AVIF and PNG's cICP. HDR is pressed into SDR.
Profile profile_of_code_points(unsigned primaries, unsigned transfer);

// Makes a profile from PNG's gAMA (about 0.45 for a common screen) and cHRM.
Profile profile_of_gamma(double gamma, const std::optional<Chromaticities>& chromaticities);

}  // namespace breakroom::media
