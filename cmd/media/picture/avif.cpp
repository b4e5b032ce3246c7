// AVIF, through libavif as in browsers: ImageMagick and libheif read no animation.
#include <avif/avif.h>

#include "cmd/media/aperture.h"
#include "cmd/media/bytes.h"
#include "cmd/media/confine/confine.h"
#include "cmd/media/picture/animation.h"
#include "cmd/media/picture/budget.h"
#include "cmd/media/picture/picture.h"
#include "cmd/media/picture/still.h"

namespace breakroom::media {
namespace {

using convert::Cause;

void require(avifResult result) {
  if (result != AVIF_RESULT_OK) throw Refused{Cause::kBroken};
}

Size avif_size(const avifImage& image) {
  return {image.width, image.height};
}

// libavif calls a size beyond its own ceiling a parse error, so this looks for the first box that
// states one: its type, a version, the width and the height.
void check_stated_size(std::string_view file, const MediaLimits& limits) {
  const std::size_t at = file.substr(0, kSniffBytes).find(std::string_view("\0\0\0\x14ispe", 8));
  if (at == std::string_view::npos) return;
  check_budget({big_endian(file, at + 12, 4), big_endian(file, at + 16, 4)}, 1, limits);
}

Profile profile_of(const avifImage& image) {
  if (image.icc.size > 0) {
    return profile_of_icc({reinterpret_cast<const char*>(image.icc.data), image.icc.size});
  }
  return profile_of_code_points(image.colorPrimaries, image.transferCharacteristics);
}

// Returns EXIF's number for the orientation. AVIF turns anticlockwise first, and mirrors second.
int orientation_of(const avifImage& image) {
  constexpr std::array<std::array<int, 4>, 3> kByMirrorAndTurn{
      {{1, 8, 3, 6}, {4, 5, 2, 7}, {2, 7, 4, 5}}};
  const int turn = (image.transformFlags & AVIF_TRANSFORM_IROT) != 0 ? image.irot.angle : 0;
  const auto [axis] = image.imir;  // libavif 1.0 renamed its one field.
  const int mirror = (image.transformFlags & AVIF_TRANSFORM_IMIR) != 0 ? 1 + axis : 0;
  return kByMirrorAndTurn.at(mirror).at(turn);
}

// Without the margins that the file's clean aperture hides. libavif's own reading of it rejects any
// that starts at an odd or a fractional pixel.
Raster cropped(Raster whole, const avifImage& source) {
  if ((source.transformFlags & AVIF_TRANSFORM_CLAP) == 0) return whole;
  const avifCleanApertureBox& box = source.clap;
  const std::optional<Rect> kept =
      pixels_inside({box.widthN, box.widthD, box.heightN, box.heightD, box.horizOffN, box.horizOffD,
                     box.vertOffN, box.vertOffD},
                    whole.size);
  if (!kept) throw Refused{Cause::kBroken};
  return part_of(whole, kept->left, kept->top, kept->size);
}

Raster next_frame(avifDecoder& decoder, Size size) {
  require(avifDecoderNextImage(&decoder));
  if (avif_size(*decoder.image) != size) throw Refused{Cause::kBroken};
  Raster frame(size, Channels::kRgba);
  avifRGBImage target;
  avifRGBImageSetDefaults(&target, decoder.image);
  target.depth = 8;
  target.pixels = frame.bytes.data();
  target.rowBytes = frame.row_bytes();
  require(avifImageYUVToRGB(decoder.image, &target));
  return cropped(std::move(frame), *decoder.image);
}

}  // namespace

convert::Result prepare_avif(std::string_view file, const MediaLimits& limits,
                             const convert::Retouch& retouch) {
  check_stated_size(file, limits);
  const std::shared_ptr<avifDecoder> decoder(avifDecoderCreate(), avifDecoderDestroy);
  decoder->maxThreads = 2;
  decoder->strictFlags = AVIF_STRICT_DISABLED;
  decoder->ignoreExif = decoder->ignoreXMP = AVIF_TRUE;
  require(avifDecoderSetIOMemory(decoder.get(), unsigned_data(file), file.size()));
  require(avifDecoderParse(decoder.get()));
  const avifImage& source = *decoder->image;
  const Size size = avif_size(source);
  check_budget(size, decoder->imageCount, limits);

  // A file that states no colours in its header has them in its first frame.
  Raster frame = next_frame(*decoder, size);
  const Look look{profile_of(source), orientation_of(source), retouch};
  if (decoder->imageCount == 1) {
    const bool lossless = source.matrixCoefficients == AVIF_MATRIX_COEFFICIENTS_IDENTITY;
    return prepare_still(std::move(frame), look, lossless ? Fidelity::kLossless : Fidelity::kLossy);
  }
  Animation animation({.size = frame.size, .look = look});
  const auto add = [&](Raster decoded) {
    const double seconds = std::min(decoder->imageTiming.duration, 3600.0);
    animation.add(std::move(decoded), static_cast<int>(std::lround(seconds * 1000)));
  };
  add(std::move(frame));
  for (int i = 1; i < decoder->imageCount; ++i) add(next_frame(*decoder, size));
  return animation.finish();
}

}  // namespace breakroom::media
