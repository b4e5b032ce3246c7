#include "cmd/media/picture/encode.h"

#include <span>

#include "cmd/media/job_files.h"
#include "lib/convert/protocol.h"

namespace breakroom::media {
namespace {

// Up to here a picture may be a screenshot, whose coloured text needs colour at full resolution.
constexpr std::int64_t kScreenPixels = 9'000'000;

Magick::Geometry exactly(Size size) {
  Magick::Geometry geometry(size.width, size.height);
  geometry.aspect(true);
  return geometry;
}

// Blanks the colour under fully transparent pixels, where an erased part of a picture lives on.
// Drops an alpha channel that is opaque throughout.
void settle_transparency(Magick::Image& image) {
  if (!image.matte()) return;
  image.classType(Magick::DirectClass);
  const auto [width, height] = size_of(image);
  bool opaque = true;
  for (std::int64_t y = 0; y < height; ++y) {
    for (auto& pixel : std::span(image.getPixels(0, y, width, 1), width)) {
      const int opacity = (pixel.opacity + 128) / 257;  // As it will be written.
      if (opacity != 0) opaque = false;
      if (opacity == 255) pixel.red = pixel.green = pixel.blue = 0;
    }
    image.syncPixels();
  }
  if (opaque) image.matte(false);
}

// Stripping alone leaves the density, the page, and hints by which the writers imitate the source.
void forget_source(Magick::Image& image) {
  image.strip();
  MagickCore::Image* core = image.image();
  MagickCore::DestroyImageProperties(core);
  MagickCore::DestroyImageArtifacts(core);
  core->x_resolution = core->y_resolution = 0;
  core->units = Magick::UndefinedResolution;
  core->page = {};
  core->orientation = Magick::UndefinedOrientation;
  core->interlace = Magick::NoInterlace;
  core->compression = Magick::UndefinedCompression;
  core->type = Magick::UndefinedType;
  image.depth(8);
}

void write_as(Magick::Image& image, const char* coder, const char* name) {
  Magick::Blob blob;
  image.write(&blob, coder);
  write_file(name, {static_cast<const char*>(blob.data()), blob.length()});
}

void write_jpeg(Magick::Image& image, std::size_t quality, const char* name) {
  const bool small = size_of(image).pixels() <= kScreenPixels;
  image.quality(quality);
  image.defineValue("jpeg", "sampling-factor", small ? "1x1" : "2x2");
  // A second pass over a large photo costs a fifth of the time to save a twentieth of the bytes.
  image.defineValue("jpeg", "optimize-coding", small ? "true" : "false");
  write_as(image, "JPEG", name);
}

void write_png(Magick::Image& image) {
  // The tens are zlib's level, and 5 picks a filter for each row.
  image.quality(size_of(image).pixels() <= kScreenPixels ? 65 : 35);
  image.defineValue("png", "include-chunk", "none,trns");
  write_as(image, "PNG", convert::kOutput);
}

}  // namespace

convert::Result write_still(Magick::Image& image, Fidelity fidelity) {
  settle_transparency(image);
  forget_source(image);
  const Size size = size_of(image);
  const bool png = fidelity == Fidelity::kLossless || image.matte();

  // Averaging all of a photo's pixels is slow, and 16 for each of the thumbnail's look the same.
  // The thin lines of a screenshot need them all.
  Magick::Image reduced = image;
  if (!png && size.pixels() > kScreenPixels) {
    reduced.sample(exactly(size.fitted(4 * thumbnail_size(size).long_side())));
  }
  convert::Result result = write_thumbnail(reduced, size);
  reduced = Magick::Image();  // While it is shared, writing would copy the image.

  result.extension = png ? "png" : "jpg";
  if (png) {
    write_png(image);
  } else {
    write_jpeg(image, size.pixels() <= kScreenPixels ? 92 : 88, convert::kOutput);
  }
  return result;
}

convert::Result write_thumbnail(Magick::Image image, Size shown) {
  image.scale(exactly(thumbnail_size(shown)));
  settle_transparency(image);
  forget_source(image);
  const bool transparent = image.matte();
  if (transparent) {
    image.quality(85);
    write_as(image, "WEBP", convert::kThumb);
  } else {
    write_jpeg(image, 80, convert::kThumb);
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

}  // namespace breakroom::media
