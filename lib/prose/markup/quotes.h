// The three spellings of a quote: >>2, >>7#2 and >>/b/7#2.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "lib/prose/markup/markup.h"

namespace breakroom::markup {

struct TypedQuote {
  Quote quote;
  std::size_t size;  // It counts bytes.
};

// Reads the quote that `text` starts with.
std::optional<TypedQuote> read_quote(std::string_view text);

}  // namespace breakroom::markup
