// Pairs the markers of a line into styles.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "lib/prose/markup/tokens.h"

namespace breakroom::markup {

enum class Style : std::uint8_t { kItalic, kBold, kStrike, kSpoiler };

// Stands for a spoiler in plain text.
inline constexpr std::string_view kCover = "▒▒▒";

// One end of a style.
struct Edge {
  std::string_view markers;  // Part of the line.
  Style style;
  bool opens;
};

// The edges come in the line's order, well nested, and at most 16 deep. Other markers are text.
std::vector<Edge> pair_styles(const std::vector<Token>& tokens);

}  // namespace breakroom::markup
