#include "cmd/media/picture/encode.h"

#include "cmd/media/job_files.h"
#include "cmd/media/picture/jpeg_codec.h"
#include "lib/base/convert/protocol.h"

namespace breakroom::media {
namespace {

// Up to here a picture may be a screenshot, whose coloured text needs colour at full resolution.
constexpr std::int64_t kScreenPixels = 9'000'000;

// Drops an alpha channel that is opaque throughout.
void settle_transparency(Raster& raster) {
  if (raster.channels == Channels::kRgb) return;
  std::uint8_t* const bytes = raster.bytes.data();
  const std::int64_t pixels = raster.size.pixels();
  for (std::int64_t i = 0; i < pixels; ++i) {
    if (bytes[i * 4 + 3] != 255) return blank_hidden_colour(raster);
  }
  for (std::int64_t i = 0; i < pixels; ++i) {
    for (int channel = 0; channel < 3; ++channel) bytes[i * 3 + channel] = bytes[i * 4 + channel];
  }
  raster.channels = Channels::kRgb;
  raster.bytes.resize(pixels * 3);
}

void write_as(Magick::Image& image, const char* coder, const char* name) {
  Magick::Blob blob;
  image.write(&blob, coder);
  write_file(name, {static_cast<const char*>(blob.data()), blob.length()});
}

void write_png(Magick::Image image) {
  // The tens are zlib's level, and 5 picks a filter for each row.
  image.quality(size_of(image).pixels() <= kScreenPixels ? 65 : 35);
  image.defineValue("png", "include-chunk", "none,trns");
  write_as(image, "PNG", convert::kOutput);
}

Raster scaled(const Raster& raster, Size target) {
  // Whole blocks of pixels average quickly, and leave ImageMagick only the last step.
  const bool quick = raster.channels == Channels::kRgb && raster.size.width >= 2 * target.width &&
                     raster.size.height >= 2 * target.height;
  Magick::Image image =
      quick ? image_of(averaged(raster, {2 * target.width, 2 * target.height})) : image_of(raster);
  Magick::Geometry exactly(target.width, target.height);
  exactly.aspect(true);
  image.scale(exactly);
  return raster_of(image);
}

}  // namespace

convert::Result write_still(Raster raster, Fidelity fidelity) {
  settle_transparency(raster);
  convert::Result result = write_thumbnail(raster, raster.size);
  if (fidelity == Fidelity::kLossless || raster.channels == Channels::kRgba) {
    result.extension = "png";
    write_png(image_of(raster));
  } else {
    result.extension = "jpg";
    write_file(convert::kOutput, raster.size.pixels() <= kScreenPixels
                                     ? encode_jpeg(raster, 92, Chroma::kFull)
                                     : encode_jpeg(raster, 88, Chroma::kHalved));
  }
  return result;
}

convert::Result write_thumbnail(const Raster& raster, Size shown) {
  Raster small = scaled(raster, thumbnail_size(shown));
  settle_transparency(small);
  const bool transparent = small.channels == Channels::kRgba;
  if (transparent) {
    Magick::Image image = image_of(small);
    image.quality(85);
    write_as(image, "WEBP", convert::kThumb);
  } else {
    write_file(convert::kThumb, encode_jpeg(small, 80, Chroma::kFull));
  }
  const Size css = shown.fitted(convert::kThumbSide);
  return {.thumb_extension = transparent ? "webp" : "jpg",
          .width = static_cast<int>(shown.width),
          .height = static_cast<int>(shown.height),
          .thumb_width = static_cast<int>(css.width),
          .thumb_height = static_cast<int>(css.height)};
}

Size thumbnail_size(Size shown) {
  const Size css = shown.fitted(convert::kThumbSide);
  return {std::min(shown.width, 2 * css.width), std::min(shown.height, 2 * css.height)};
}

void blank_hidden_colour(Raster& raster) {
  if (raster.channels == Channels::kRgb) return;
  for (auto pixel = raster.bytes.begin(); pixel != raster.bytes.end(); pixel += 4) {
    if (pixel[3] == 0) std::fill_n(pixel, 3, 0);
  }
}

}  // namespace breakroom::media
