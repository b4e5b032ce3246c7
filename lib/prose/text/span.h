#pragma once

#include <cstddef>
#include <string_view>

namespace breakroom::text {

// The bytes of a text from `begin` up to `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }
  bool holds(std::size_t at) const { return begin <= at && at < end; }
};

}  // namespace breakroom::text
