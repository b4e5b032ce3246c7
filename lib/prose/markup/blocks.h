// Splits a source into lines of prose, fenced code and tables.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "lib/prose/markup/tables.h"

namespace breakroom::markup {

// A line of prose, a table's cell, or the code of a fence.
struct Part {
  enum class Kind : std::uint8_t { kLine, kFence, kCell };

  Kind kind = Kind::kLine;
  std::string_view text;  // Part of the source. Empty for a blank line.
};

// A table's block is of the kind of its cells, and has no text of its own.
struct Block : Part {
  Table table;
};

// No fence or table is blank. At most two blank lines stand in a row, and none at either end.
std::vector<Block> split_blocks(std::string_view source);

// The parts that are not empty, in order.
std::vector<Part> split_parts(std::string_view source);

}  // namespace breakroom::markup
