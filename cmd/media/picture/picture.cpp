#include "cmd/media/picture/picture.h"

#include "cmd/media/bytes.h"
#include "cmd/media/confine/confine.h"
#include "cmd/media/picture/budget.h"
#include "cmd/media/picture/still.h"

namespace breakroom::media {
namespace {

using convert::Cause;

Size bmp_size(std::string_view file) {
  const bool oldest_header = little_endian(file, 14, 4) == 12;
  if (oldest_header) return {little_endian(file, 18, 2), little_endian(file, 20, 2)};
  // The height is negative when the rows run from the top.
  const std::int64_t height = static_cast<std::int32_t>(little_endian(file, 22, 4));
  return {little_endian(file, 18, 4), std::abs(height)};
}

convert::Result prepare_bmp(std::string_view file, const MediaLimits& limits,
                            const convert::Retouch& retouch) {
  check_budget(bmp_size(file), 1, limits);
  // Programs state the file's length carelessly, and only ImageMagick minds.
  std::string length = big_endian_bytes(file.size(), 4);
  std::ranges::reverse(length);
  Magick::Image image = read_first_frame("BMP", std::string(file).replace(2, 4, length));
  return prepare_still(image, {.profile = embedded_profile(image), .retouch = retouch},
                       Fidelity::kLossless);
}

}  // namespace

convert::Result prepare_picture(Format format, std::string_view file, const MediaLimits& limits,
                                const convert::Retouch& retouch) {
  try {
    switch (format) {
      case Format::kJpeg:
        return prepare_jpeg(file, limits, retouch);
      case Format::kBmp:
        return prepare_bmp(file, limits, retouch);
      case Format::kPng:
        return prepare_png(file, limits, retouch);
      case Format::kGif:
        return prepare_gif(file, limits, retouch);
      case Format::kWebp:
        return prepare_webp(file, limits, retouch);
      case Format::kHeic:
        return prepare_heic(file, limits, retouch);
      case Format::kAvif:
        return prepare_avif(file, limits, retouch);
      default:
        throw Refused{Cause::kUnknownKind};
    }
  } catch (const Magick::ErrorCache&) {
    throw Refused{Cause::kMemory};
  } catch (const Magick::ErrorResourceLimit&) {
    throw Refused{Cause::kMemory};
  } catch (const Magick::Error& error) {
    // libjpeg has a ceiling of its own, and does not tell a size beyond it.
    const std::string_view text = error.what();
    const bool too_wide = text.find("Maximum supported image dimension") != text.npos;
    throw Refused{too_wide ? Cause::kPictureSide : Cause::kBroken};
  }
}

}  // namespace breakroom::media
