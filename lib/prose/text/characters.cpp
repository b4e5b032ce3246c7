#include "lib/prose/text/characters.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <array>
#include <cstdint>

#include "lib/prose/text/properties.h"

namespace breakroom::text {
namespace {

constexpr char32_t kObjectReplacement = 0xFFFC;
constexpr char32_t kNullNotehead = 0x1D159;

bool in_categories(char32_t c, std::uint32_t mask) {
  return (U_GET_GC_MASK(static_cast<UChar32>(c)) & mask) != 0;
}

}  // namespace

char32_t next_character(std::string_view text, std::size_t& at) {
  const char* bytes = text.data();
  UChar32 c = 0;
  U8_NEXT_OR_FFFD(bytes, at, text.size(), c);
  return static_cast<char32_t>(c);
}

char32_t character_at(std::string_view text, std::size_t at) {
  return at < text.size() ? next_character(text, at) : U' ';
}

char32_t character_before(std::string_view text, std::size_t at) {
  if (at == 0) return U' ';
  --at;
  while (at > 0 && U8_IS_TRAIL(text[at])) --at;
  return character_at(text, at);
}

std::u32string decode(std::string_view text) {
  std::u32string characters;
  characters.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) characters += next_character(text, at);
  return characters;
}

std::string encode(std::u32string_view characters) {
  std::string text;
  text.reserve(characters.size());
  for (const char32_t c : characters) {
    std::array<char, U8_MAX_LENGTH> bytes{};
    std::size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, c);
    text.append(bytes.data(), size);
  }
  return text;
}

bool is_invisible(char32_t c) {
  if (c >= U' ' && c <= U'~') return false;
  // A few format characters do have a shape, such as the Arabic end of a verse.
  if (has(c, UCHAR_WHITE_SPACE) || has(c, UCHAR_PREPENDED_CONCATENATION_MARK)) return false;
  return in_categories(c, U_GC_CC_MASK | U_GC_CF_MASK) ||
         has(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) || has(c, UCHAR_NONCHARACTER_CODE_POINT) ||
         c == kObjectReplacement || c == kNullNotehead;
}

bool draws_nothing(char32_t c) {
  return has(c, UCHAR_WHITE_SPACE) || c == kBrailleBlank || is_invisible(c);
}

bool is_word_character(char32_t c) {
  return in_categories(c, U_GC_L_MASK | U_GC_ND_MASK | U_GC_M_MASK) && !is_invisible(c);
}

bool is_unspaced(char32_t c) {
  if (c < 0x80) return false;
  const int script = property(c, UCHAR_SCRIPT);
  return script == USCRIPT_HAN || script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA ||
         c == U'ー' || c == U'ｰ' || property(c, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT;
}

bool is_currency(char32_t c) {
  return in_categories(c, U_GC_SC_MASK);
}

bool is_punctuation(char32_t c) {
  return in_categories(c, U_GC_P_MASK);
}

bool is_dash(char32_t c) {
  return in_categories(c, U_GC_PD_MASK);
}

bool is_pictograph(char32_t c) {
  return has(c, UCHAR_EXTENDED_PICTOGRAPHIC);
}

}  // namespace breakroom::text
