// Where a link starts and ends in running text.
#pragma once

#include <cstddef>
#include <string_view>

namespace breakroom::markup {

// The size of `http://` or `https://` at the start of `text` if a host follows it, or 0.
std::size_t scheme_length(std::string_view text);

// Returns true for a character that is never part of a link.
bool breaks_link(char32_t c);

// All that may belong to the link which starts at `at`, with any punctuation at its end.
std::string_view link_extent(std::string_view text, std::size_t at);

// Drops the punctuation at the link's end, which belongs to the sentence.
std::string_view without_punctuation(std::string_view link);

// Drops the punctuation and the style markers at the link's end.
std::string_view without_tail(std::string_view link);

}  // namespace breakroom::markup
