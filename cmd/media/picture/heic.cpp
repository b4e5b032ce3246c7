// HEIC, through libheif: ImageMagick's reader drops the profile.
#include <libheif/heif.h>

#include <limits>

#include "cmd/media/confine/confine.h"
#include "cmd/media/picture/budget.h"
#include "cmd/media/picture/heic_references.h"
#include "cmd/media/picture/picture.h"
#include "cmd/media/picture/still.h"

namespace breakroom::media {
namespace {

using convert::Cause;

void require(const heif_error& error) {
  if (error.code == heif_error_Ok) return;
  if (error.code == heif_error_Memory_allocation_error) throw Refused{Cause::kMemory};
  if (error.code == heif_error_Unsupported_feature) throw Refused{Cause::kUnsupported};
  throw Refused{Cause::kBroken};
}

Profile profile_of(const heif_image_handle* handle) {
  std::string icc(heif_image_handle_get_raw_color_profile_size(handle), '\0');
  if (!icc.empty()) {
    require(heif_image_handle_get_raw_color_profile(handle, icc.data()));
    return profile_of_icc(icc);
  }
  heif_color_profile_nclx* codes = nullptr;
  if (heif_image_handle_get_nclx_color_profile(handle, &codes).code != heif_error_Ok) return {};
  const std::shared_ptr<heif_color_profile_nclx> owner(codes, heif_nclx_color_profile_free);
  return profile_of_code_points(codes->color_primaries, codes->transfer_characteristics);
}

// An older libheif decodes all that is stored, where a viewer may stop at the stated size. It does
// not always turn that size with the picture.
bool fits_stated_size(Size decoded, const heif_image_handle* handle) {
  constexpr int kPadding = 15;
  const Size room{heif_image_handle_get_width(handle) + kPadding,
                  heif_image_handle_get_height(handle) + kPadding};
  return decoded.fits(room) || decoded.fits({room.height, room.width});
}

// libheif joins a grid's tiles, crops and turns. EXIF only repeats that turn, so it is not read.
Raster decode(const heif_image_handle* handle, const MediaLimits& limits) {
  const std::shared_ptr<heif_decoding_options> options(heif_decoding_options_alloc(),
                                                       heif_decoding_options_free);
  options->convert_hdr_to_8bit = 1;
  const bool alpha = heif_image_handle_has_alpha_channel(handle) != 0;
  heif_image* decoded = nullptr;
  require(heif_decode_image(handle, &decoded, heif_colorspace_RGB,
                            alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB,
                            options.get()));
  const std::shared_ptr<heif_image> owner(decoded, heif_image_release);
  const Size size{heif_image_get_width(decoded, heif_channel_interleaved),
                  heif_image_get_height(decoded, heif_channel_interleaved)};
  check_budget(size, 1, limits);
  require_intact(fits_stated_size(size, handle));

  int stride = 0;
  const std::uint8_t* rows =
      heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride);
  Raster raster(size, alpha ? Channels::kRgba : Channels::kRgb);
  if (rows == nullptr || stride < raster.row_bytes()) throw Refused{Cause::kBroken};
  for (std::int64_t y = 0; y < size.height; ++y) {
    std::copy_n(rows + y * stride, raster.row_bytes(), raster.at(0, y));
  }
  if (alpha && heif_image_handle_is_premultiplied_alpha(handle) != 0) {
    for (auto pixel = raster.bytes.begin(); pixel != raster.bytes.end(); pixel += 4) {
      for (int i = 0; i < 3 && pixel[3] != 0; ++i) {
        pixel[i] = std::min(255, pixel[i] * 255 / pixel[3]);
      }
    }
  }
  return raster;
}

}  // namespace

convert::Result prepare_heic(std::string_view file, const MediaLimits& limits,
                             const convert::Retouch& retouch) {
  const std::string plain = with_plain_references(file);
  const std::shared_ptr<heif_context> context(heif_context_alloc(), heif_context_free);
  // Its own limit would speak before ours, and could not say which one was passed.
  heif_context_set_maximum_image_size_limit(context.get(), std::numeric_limits<int>::max());
  require(heif_context_read_from_memory_without_copy(context.get(), plain.data(), plain.size(),
                                                     nullptr));
  heif_image_handle* handle = nullptr;
  require(heif_context_get_primary_image_handle(context.get(), &handle));
  const std::shared_ptr<heif_image_handle> owner(handle, heif_image_handle_release);
  check_budget({heif_image_handle_get_width(handle), heif_image_handle_get_height(handle)}, 1,
               limits);
  return prepare_still(decode(handle, limits), {.profile = profile_of(handle), .retouch = retouch},
                       Fidelity::kLossy);
}

}  // namespace breakroom::media
