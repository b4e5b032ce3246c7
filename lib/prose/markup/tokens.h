// Cuts a line into the pieces that markup gives a meaning to.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace breakroom::markup {

struct Token {
  enum class Kind : std::uint8_t { kText, kCode, kQuote, kLink, kMarkers };

  std::string_view text;  // Part of the line. Code comes without its backticks.
  Kind kind = Kind::kText;
  bool may_open = false;
  bool may_close = false;
  bool is_inside_word = false;
  // It follows a link, and is part of it unless it closes a style or is only punctuation.
  bool in_link_tail = false;
};

// A token of markers is a whole run of `*`, `~` or `|`.
std::vector<Token> tokenize(std::string_view line);

}  // namespace breakroom::markup
