#pragma once

#include <algorithm>
#include <string_view>

namespace breakroom::markup {

// Takes a line and its end from `rest`, and returns the line.
inline std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return line;
}

}  // namespace breakroom::markup
