#include "cmd/media/document/document.h"

#include <poppler-document.h>
#include <poppler-page-renderer.h>
#include <poppler-page.h>

#include <future>
#include <memory>

#include "cmd/media/confine/confine.h"
#include "cmd/media/document/hidden.h"
#include "cmd/media/picture/burn.h"
#include "cmd/media/picture/encode.h"
#include "cmd/media/picture/jpeg_codec.h"
#include "lib/base/files/descriptor.h"

namespace breakroom::media {
namespace {

using convert::Cause;

// 10-point text is then 21 pixels high.
constexpr double kDotsPerInch = 150;
constexpr double kPointsPerInch = 72;
constexpr double kMostPagePixels = 40e6;
constexpr double kMostDocumentPixels = 400e6;
constexpr int kQuality = 80;

// Poppler draws what it can of a damaged file, and what it cannot draw may be a black box. Its
// other complaints are of oddities that readers pass over too.
void note_loss(const std::string& complaint, void* has_lost) {
  for (const char* words :
       {"flate stream", "LZW stream", "XObject '", "Bad image", "Weird page contents",
        "Unknown pattern", "Too few (", "no valid states"}) {
    if (complaint.find(words) != std::string::npos) *static_cast<bool*>(has_lost) = true;
  }
}

// A PDF keeps its earlier versions, and one that is cut short would open as one of those.
bool has_its_end(std::string_view file) {
  const std::size_t end = file.rfind("%%EOF");
  return end != file.npos && file.find("0 obj", end) == file.npos;
}

// A page as large as a poster gets fewer dots.
double resolution_of(const poppler::page& page, int pages, const MediaLimits& limits) {
  const poppler::rectf box = page.page_rect();
  require_intact(box.width() > 0 && box.height() > 0);
  const double pixels = std::min(kMostPagePixels, kMostDocumentPixels / pages);
  const auto side = static_cast<double>(limits.picture_side - 1);
  return std::min({kDotsPerInch, kPointsPerInch * std::sqrt(pixels / box.width() / box.height()),
                   kPointsPerInch * side / std::max(box.width(), box.height())});
}

// What is too faint to see on paper or under a black box goes, as it could be brought out again.
Raster without_faint_marks(const poppler::image& image) {
  constexpr std::uint8_t kNearWhite = 245;
  constexpr std::uint8_t kNearBlack = 56;  // A printer's black is drawn at 35.
  Raster raster(Size::of(image.width(), image.height()), Channels::kRgb);
  for (std::int64_t y = 0; y < raster.size.height; ++y) {
    std::uint8_t* const row = raster.at(0, y);
    std::copy_n(image.const_data() + y * image.bytes_per_row(), raster.row_bytes(), row);
    for (std::uint8_t* pixel = row; pixel != row + raster.row_bytes(); pixel += 3) {
      if (std::min({pixel[0], pixel[1], pixel[2]}) >= kNearWhite) std::fill_n(pixel, 3, 255);
      if (std::max({pixel[0], pixel[1], pixel[2]}) <= kNearBlack) std::fill_n(pixel, 3, 0);
    }
  }
  return raster;
}

std::unique_ptr<poppler::document> open_document(std::string_view file) {
  std::unique_ptr<poppler::document> document(
      poppler::document::load_from_raw_data(file.data(), static_cast<int>(file.size())));
  require_intact(document != nullptr);
  if (document->is_locked()) throw Refused{Cause::kDocumentLocked};
  require_intact(document->pages() > 0);
  if (document->pages() > convert::kMaxPages) throw Refused{Cause::kDocumentPages};
  return document;
}

poppler::image draw(const poppler::document& document, int number, const MediaLimits& limits) {
  const std::unique_ptr<poppler::page> page(document.create_page(number - 1));
  require_intact(page != nullptr);
  poppler::page_renderer renderer;
  renderer.set_render_hints(poppler::page_renderer::antialiasing |
                            poppler::page_renderer::text_antialiasing);
  renderer.set_image_format(poppler::image::format_rgb24);
  const double dots = resolution_of(*page, document.pages(), limits);
  poppler::image image = renderer.render_page(page.get(), dots, dots);
  require_intact(image.is_valid());
  return image;
}

}  // namespace

convert::Result prepare_document(std::string_view file, const MediaLimits& limits,
                                 const convert::FileRetouch& retouch) {
  static bool has_lost = false;  // Poppler keeps the pointer.
  poppler::set_debug_error_function(note_loss, &has_lost);
  require_intact(has_its_end(file));
  std::optional<std::string> mended;  // Poppler reads from it.
  auto document = open_document(file);
  mended = with_hidden_parts_hidden(file);
  if (mended) document = open_document(*mended);
  const int pages = document->pages();
  if (retouch.last_page_named() > pages) throw Refused{Cause::kNoSuchPage};
  if (std::ssize(retouch.omitted) == pages) throw Refused{Cause::kNoPageLeft};

  convert::Result result;
  const files::Descriptor output(convert::kOutput, O_WRONLY | O_TRUNC);
  const auto write = [&](const poppler::image& image, int number) {
    const Raster raster = burnt(without_faint_marks(image), retouch.of_page(number));
    if (result.pages.empty()) result = write_thumbnail(raster, raster.size);
    const std::string jpeg = encode_jpeg(raster, kQuality, Chroma::kHalved);
    output.write(jpeg);
    result.pages.push_back({static_cast<int>(raster.size.width),
                            static_cast<int>(raster.size.height), std::ssize(jpeg)});
  };
  // A page is written while the next is drawn.
  std::future<void> writing = std::async(std::launch::deferred, [] {});
  for (int number = 1; number <= pages; ++number) {
    if (retouch.omitted.contains(number)) continue;
    auto image = std::make_unique<poppler::image>(draw(*document, number, limits));
    require_intact(!has_lost);
    writing.get();
    writing = std::async(std::launch::async,
                         [&write, number, page = std::move(image)] { write(*page, number); });
  }
  writing.get();
  result.extension = "jpg";
  return result;
}

}  // namespace breakroom::media
