// Single code points: reading them from UTF-8, and what kind they are.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace breakroom::text {

// The code point that starts at byte `at`, which must be inside the text and is moved past it.
// A broken sequence reads as U+FFFD.
char32_t next_character(std::string_view text, std::size_t& at);

// The code point that starts or ends at byte `at`. Beyond the text there are spaces.
char32_t character_at(std::string_view text, std::size_t at);
char32_t character_before(std::string_view text, std::size_t at);

std::u32string decode(std::string_view text);
std::string encode(std::u32string_view characters);

constexpr bool is_among(char32_t c, std::u32string_view characters) {
  return characters.find(c) != std::u32string_view::npos;
}

// Has no shape and no width: a control, a joiner, a selector and the like, but not white space.
bool is_invisible(char32_t c);

// Invisible, white space, or a symbol whose shape is empty.
bool draws_nothing(char32_t c);

// A letter, digit or combining mark of any script.
bool is_word_character(char32_t c);

// Of a script that puts no spaces between words, such as Chinese, Japanese or Thai.
bool is_unspaced(char32_t c);

bool is_currency(char32_t c);
bool is_punctuation(char32_t c);
bool is_dash(char32_t c);
bool is_pictograph(char32_t c);

}  // namespace breakroom::text
