// A word's spelling, without what a reader overlooks. For this folder alone.
#pragma once

#include <string>
#include <string_view>

namespace breakroom::words {

struct Folded {
  std::string key;
  std::string shape;
};

// Word, in words.h, says what a key and a shape are.
Folded fold(std::string_view word);

}  // namespace breakroom::words
