#include "cmd/media/picture/colour.h"

#include <lcms2.h>

#include <algorithm>
#include <vector>

namespace breakroom::media {
namespace {

using Transform = std::shared_ptr<void>;

Transform to_srgb(const Profile& profile, cmsUInt32Number from, cmsUInt32Number to) {
  if (!profile) return nullptr;
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  // Towards a profile of version 4, Little CMS would stretch a press's darkest ink to pure black.
  // Browsers do not.
  cmsSetProfileVersion(srgb.get(), 2.4);
  // The shortcut that Little CMS takes for 16 bits is coarse in the shadows, unless it may treat
  // the curves apart.
  const cmsUInt32Number flags = T_BYTES(from) == 2 ? cmsFLAGS_CLUT_PRE_LINEARIZATION : 0;
  void* transform =
      cmsCreateTransform(profile.get(), from, srgb.get(), to, INTENT_PERCEPTUAL, flags);
  return transform == nullptr ? nullptr : Transform(transform, cmsDeleteTransform);
}

// Most profiles are sRGB under another name. Skipping them is quicker, and leaves pixels exact.
bool acts_as_srgb(const Profile& profile) {
  const Transform transform = to_srgb(profile, TYPE_RGB_8, TYPE_RGB_8);
  if (!transform) return false;
  std::vector<std::uint8_t> samples;
  constexpr std::array<std::uint8_t, 6> kLevels{0, 16, 64, 128, 192, 255};
  for (const auto red : kLevels) {
    for (const auto green : kLevels) {
      for (const auto blue : kLevels) samples.insert(samples.end(), {red, green, blue});
    }
  }
  std::vector<std::uint8_t> converted(samples.size());
  cmsDoTransform(transform.get(), samples.data(), converted.data(), samples.size() / 3);
  return std::ranges::equal(samples, converted, [](int a, int b) { return std::abs(a - b) <= 2; });
}

// How a row is handed from ImageMagick to Little CMS.
struct Layout {
  const char* channels;
  Magick::StorageType storage;
  cmsUInt32Number format;
};

Layout layout_for(const Magick::Image& image, const Profile& profile) {
  if (image.colorSpace() == Magick::CMYKColorspace) return {"CMYK", Magick::CharPixel, TYPE_CMYK_8};
  if (profile && cmsGetColorSpace(profile.get()) == cmsSigGrayData &&
      (image.colorSpace() == Magick::GRAYColorspace ||
       image.colorSpace() == MagickCore::LinearGRAYColorspace)) {
    return {"R", Magick::ShortPixel, TYPE_GRAY_16};
  }
  if (image.depth() > 8) return {"RGB", Magick::ShortPixel, TYPE_RGB_16};
  return {"RGB", Magick::CharPixel, TYPE_RGB_8};
}

}  // namespace

Raster srgb_raster_of(Magick::Image& image, const Profile& profile) {
  const Layout layout = layout_for(image, profile);
  if (layout.format == TYPE_RGB_8) {
    Raster raster = raster_of(image);
    SrgbConverter(profile, raster.channels).convert(raster);
    return raster;
  }
  const Transform transform =
      acts_as_srgb(profile)
          ? nullptr
          : to_srgb(profile, layout.format, has_alpha(image) ? TYPE_RGBA_8 : TYPE_RGB_8);
  if (!transform) {
    if (image.colorSpace() == Magick::CMYKColorspace) image.colorSpace(Magick::sRGBColorspace);
    return raster_of(image);
  }
  const auto matrix = MatrixColours::of(profile, MatrixColours::Depth::kDeep);
  // Either way overwrites the colours, and leaves the alpha channel as it is.
  Raster raster = raster_of(image);
  const auto [width, height] = raster.size;
  std::vector<std::uint16_t> source(width * 4);
  for (std::int64_t y = 0; y < height; ++y) {
    image.write(0, y, width, 1, layout.channels, layout.storage, source.data());
    if (matrix) {
      matrix->convert_to_srgb(source.data(), raster, y);
    } else {
      cmsDoTransform(transform.get(), source.data(), raster.at(0, y), width);
    }
  }
  return raster;
}

SrgbConverter::SrgbConverter(const Profile& profile, Channels channels) {
  const cmsUInt32Number format = channels == Channels::kRgb ? TYPE_RGB_8 : TYPE_RGBA_8;
  if (acts_as_srgb(profile)) return;
  matrix_ = MatrixColours::of(profile, MatrixColours::Depth::kByte);
  if (!matrix_) transform_ = to_srgb(profile, format, format);
}

void SrgbConverter::convert(Raster& raster) const {
  if (matrix_) matrix_->convert_to_srgb(raster);
  if (!transform_) return;
  cmsDoTransform(transform_.get(), raster.bytes.data(), raster.bytes.data(), raster.size.pixels());
}

}  // namespace breakroom::media
