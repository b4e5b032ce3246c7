#include "cmd/media/video/display_matrix.h"

#include <sstream>

namespace breakroom::media {

// The matrix is printed as three numbered rows, in 16.16 fixed point.
DisplayMatrix DisplayMatrix::parse(const std::string& text) {
  std::istringstream rows(text);
  DisplayMatrix matrix;
  const auto read_row = [&](double& first, double& second) {
    std::string skipped;
    rows >> skipped >> first >> second >> skipped;
    first /= 65'536;
    second /= 65'536;
  };
  read_row(matrix.turn[0], matrix.turn[1]);
  read_row(matrix.turn[2], matrix.turn[3]);
  read_row(matrix.move[0], matrix.move[1]);
  return matrix;
}

Rect DisplayMatrix::turned(const Rect& part, Size frame) const {
  Rect result = part;
  if (turn[0] + turn[1] < 0) result.left = frame.width - part.left - part.size.width;
  if (turn[2] + turn[3] < 0) result.top = frame.height - part.top - part.size.height;
  if (!is_sideways()) return result;
  return {result.top, result.left, {part.size.height, part.size.width}};
}

// Programs undo a turn carelessly: not at all, or by the wrong side, or by the uncropped one.
bool DisplayMatrix::keeps_in_view(Size kept, double pixel_aspect, Size frame) const {
  constexpr double kRounding = 2;
  const auto fits = [&](std::size_t axis) {
    const auto overhang = [&](double width, double height) {
      return std::max(0.0, -turn.at(axis) * width) + std::max(0.0, -turn.at(2 + axis) * height);
    };
    const double longest = static_cast<double>(frame.long_side()) * std::max(1.0, pixel_aspect);
    const double least = overhang(static_cast<double>(kept.width) * std::min(1.0, pixel_aspect),
                                  static_cast<double>(kept.height));
    const double moved = move.at(axis);
    return std::abs(moved) < 1 || (least > 0 && moved > least - kRounding &&
                                   moved < overhang(longest, longest) + kRounding);
  };
  return fits(0) && fits(1);
}

}  // namespace breakroom::media
