#include "cmd/media/picture/gif_reader.h"

#include "cmd/media/bytes.h"
#include "cmd/media/confine/confine.h"

namespace breakroom::media {
namespace {

int take(GifFileType* gif, GifByteType* target, int wanted) {
  auto& rest = *static_cast<std::string_view*>(gif->UserData);
  const std::size_t count = rest.copy(reinterpret_cast<char*>(target), wanted);
  rest.remove_prefix(count);
  return static_cast<int>(count);
}

void close_gif(GifFileType* gif) {
  DGifCloseFile(gif, nullptr);
}

}  // namespace

GifReader::GifReader(std::string_view file) : rest_(file), gif_(nullptr, close_gif) {
  int error = 0;
  gif_.reset(DGifOpen(&rest_, take, &error));
  require_intact(gif_ != nullptr);
}

bool GifReader::next_frame() {
  control_ = {.TransparentColor = NO_TRANSPARENT_COLOR};
  // Browsers do not miss the trailer, nor mind stray bytes in its place.
  while (rest_.starts_with('!') || rest_.starts_with(',')) {
    GifRecordType type{};
    require_intact(DGifGetRecordType(gif(), &type));
    if (type == IMAGE_DESC_RECORD_TYPE) {
      require_intact(DGifGetImageHeader(gif()));
      return true;
    }
    read_extension();
  }
  return false;
}

void GifReader::skip_pixels() {
  GifByteType* block = nullptr;
  do {
    require_intact(DGifGetCodeNext(gif(), &block));
  } while (block != nullptr);
}

void GifReader::read_extension() {
  int code = 0;
  GifByteType* block = nullptr;
  require_intact(DGifGetExtension(gif(), &code, &block));
  for (bool is_loop = false; block != nullptr;
       require_intact(DGifGetExtensionNext(gif(), &block))) {
    const std::string_view data(reinterpret_cast<const char*>(block + 1), block[0]);
    if (code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, &control_);
    if (is_loop && data.size() == 3 && data[0] == 1) repeats_ = little_endian(data, 1, 2);
    is_loop = code == APPLICATION_EXT_FUNC_CODE && (data == "NETSCAPE2.0" || data == "ANIMEXTS1.0");
  }
}

}  // namespace breakroom::media
