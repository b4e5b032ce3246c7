// Splits a source into lines of prose and fenced code.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace breakroom::markup {

struct Block {
  enum class Kind : std::uint8_t { kLine, kFence };

  Kind kind;
  std::string_view text;  // Empty for a blank line.
};

// No fence is blank. At most two blank lines stand in a row, and none at either end.
std::vector<Block> split_blocks(std::string_view source);

}  // namespace breakroom::markup
