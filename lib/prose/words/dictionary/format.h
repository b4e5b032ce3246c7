// The file `word-forms`, which the build makes with main.cpp and puts beside the workers.
//
// It has the count of its entries, the entries in order, and then lines of stems. An entry is 40
// bits of a word's hash, and 24 that say where its line starts. A word has an entry only if
// `guess_stems` is wrong about it.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace breakroom::words::dictionary {

using Entry = std::uint64_t;

inline constexpr Entry kLineBits = (1U << 24U) - 1;

inline Entry hash_of(std::string_view key) {
  return std::hash<std::string_view>()(key) & ~kLineBits;
}

}  // namespace breakroom::words::dictionary
