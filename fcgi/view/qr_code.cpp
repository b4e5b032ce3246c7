#include "fcgi/view/qr_code.h"

#include <qrencode.h>

namespace breakroom::web {

// Draws an SVG path with a bar for each run of dark modules, inside a margin of four.
void fill_qr_code(const View& view, const std::string& text) {
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
      QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_M), QRcode_free);
  if (!code) throw std::bad_alloc();
  const int side = code->width;
  const auto is_dark = [&](int x, int y) {
    return x < side && (code->data[y * side + x] & 1) != 0;
  };
  std::string path;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const int start = x;
      while (is_dark(x, y)) ++x;
      if (x == start) continue;
      const std::string left = std::to_string(4 + start);
      path.append("M").append(left).append(" ").append(std::to_string(4 + y));
      path.append("h").append(std::to_string(x - start)).append("v1H").append(left).append("z");
    }
  }
  view.set("QR_SIDE", side + 8).set("QR_PATH", path);
}

}  // namespace breakroom::web
