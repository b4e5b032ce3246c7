// How a container turns, mirrors and moves its picture.
#pragma once

#include <array>
#include <string>

#include "cmd/media/size.h"

namespace breakroom::media {

struct DisplayMatrix {
  // Reads the matrix as ffprobe prints it.
  static DisplayMatrix parse(const std::string& text);

  bool is_sideways() const { return turn[0] == 0 && turn[3] == 0; }
  bool is_mirrored() const { return turn[0] * turn[3] - turn[1] * turn[2] < 0; }
  // A square matrix turns by whole quarters, if at all.
  bool is_square() const { return is_sideways() || (turn[1] == 0 && turn[2] == 0); }

  // Returns where a part of a frame lies once the frame is turned. The matrix must be square.
  Rect turned(const Rect& part, Size frame) const;

  // Whether it moves the picture no more than to undo the turn. Some players follow any other move,
  // and cut off what leaves their window.
  bool keeps_in_view(Size kept, double pixel_aspect, Size frame) const;

  // The point (x, y) goes to (turn[0] x + turn[2] y + move[0], turn[1] x + turn[3] y + move[1]).
  std::array<double, 4> turn{1, 0, 0, 1};
  std::array<double, 2> move{};
};

}  // namespace breakroom::media
