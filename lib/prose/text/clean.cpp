#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>

#include "lib/prose/text/characters.h"
#include "lib/prose/text/invisible.h"
#include "lib/prose/text/properties.h"
#include "lib/prose/text/text.h"

namespace breakroom::text {
namespace {

// The tallest stack of a real script is the Tibetan HAKSHMALAWARAYAM, a letter with 8 marks.
constexpr int kMaxAccents = 8;

constexpr char32_t kNarrowNoBreakSpace = 0x202F;
constexpr char32_t kIdeographicSpace = 0x3000;

bool ends_line(char32_t c) {
  const int kind = property(c, UCHAR_LINE_BREAK);
  return kind == U_LB_LINE_FEED || kind == U_LB_CARRIAGE_RETURN || kind == U_LB_NEXT_LINE ||
         kind == U_LB_MANDATORY_BREAK;
}

// Direction marks go before joiners are judged: Persian editors put one beside a needed joiner.
std::u32string with_plain_lines(std::u32string_view characters) {
  std::u32string result;
  result.reserve(characters.size());
  char32_t previous = 0;
  for (const char32_t c : characters) {
    const bool ends_crlf = previous == U'\r' && c == U'\n';
    if (!ends_crlf && !has(c, UCHAR_BIDI_CONTROL)) result += ends_line(c) ? U'\n' : c;
    previous = c;
  }
  return result;
}

void cap_accents(std::u32string& characters) {
  int pile = 0;
  std::size_t size = 0;
  for (const char32_t c : characters) {
    // An invisible character does not end a pile, or it could hide one.
    if (!is_invisible(c)) {
      const int category = property(c, UCHAR_GENERAL_CATEGORY);
      pile = category == U_NON_SPACING_MARK || category == U_ENCLOSING_MARK ? pile + 1 : 0;
      if (pile > kMaxAccents) continue;
    }
    characters[size++] = c;
  }
  characters.resize(size);
}

bool script_needs_space(char32_t previous, char32_t space, char32_t next) {
  if (space == kIdeographicSpace) {
    const int width = property(previous, UCHAR_EAST_ASIAN_WIDTH);
    return (width == U_EA_WIDE || width == U_EA_FULLWIDTH) && !is_pictograph(previous);
  }
  // It sets off a Mongolian suffix, and changes the shape of its first letter.
  return space == kNarrowNoBreakSpace && is_mongolian(previous) && is_mongolian(next);
}

// A choice among spaces that look alike can spell out who was given a document.
void make_spaces_plain(std::u32string& characters) {
  const bool has_braille = std::ranges::any_of(characters, [](char32_t c) {
    return c > kBrailleBlank && property(c, UCHAR_SCRIPT) == USCRIPT_BRAILLE;
  });
  char32_t previous = U' ';
  for (std::size_t i = 0; i < characters.size(); ++i) {
    char32_t& c = characters[i];
    const char32_t next = i + 1 < characters.size() ? characters[i + 1] : U' ';
    const bool is_space = property(c, UCHAR_GENERAL_CATEGORY) == U_SPACE_SEPARATOR ||
                          (c == kBrailleBlank && !has_braille);
    if (is_space && !script_needs_space(previous, c, next)) c = U' ';
    previous = c;
  }
}

// Word takes its bullets from symbol fonts, and they paste as private characters that no other font
// has. Any sign of those fonts can be a bullet, and these are one wherever they stand.
void make_bullets_plain(std::u32string& characters) {
  constexpr std::u32string_view kUsual = U"\uF0B7\uF0A7\uF0A8\uF0D8\uF0FC\uF076\uF06E";
  bool starts_line = true;
  for (char32_t& c : characters) {
    if (c >= 0xF021 && c <= 0xF0FF && (starts_line || is_among(c, kUsual))) c = U'•';
    starts_line = c == U'\n' || (starts_line && (c == U' ' || c == U'\t'));
  }
}

std::string clean_once(std::string_view text) {
  std::u32string characters = with_plain_lines(decode(text));
  cap_accents(characters);
  characters = drop_invisible_marks(characters);
  make_spaces_plain(characters);
  make_bullets_plain(characters);
  return encode(characters);
}

}  // namespace

// Composing comes after the cap, since sorting a pile of accents takes quadratic time. It can give
// a character new neighbours, by which it is judged again.
std::string clean(std::string_view text) {
  std::string cleaned = clean_once(text);
  for (std::string composed; (composed = compose(cleaned)) != cleaned;)
    cleaned = clean_once(composed);
  return cleaned;
}

std::string clean_line(std::string_view text) {
  std::u32string line;
  for (const char32_t c : decode(clean(text))) {
    if (!has(c, UCHAR_WHITE_SPACE) || c == kNarrowNoBreakSpace) {
      line += c;
    } else if (!line.ends_with(U' ')) {
      line += U' ';
    }
  }
  return trim(encode(line));
}

std::string trim(std::string_view text) {
  const std::u32string characters = decode(text);
  const auto first = std::ranges::find_if_not(characters, draws_nothing);
  if (first == characters.end()) return "";
  const auto end = std::find_if_not(characters.rbegin(), characters.rend(), draws_nothing).base();

  // The last emoji or letter may end in invisible characters of its own.
  const std::u32string shaped = drop_invisible_marks({first, characters.end()});
  const auto own = std::find_if_not(shaped.rbegin(), shaped.rend(), draws_nothing).base();
  return encode({first, end}) + encode({own, std::find_if_not(own, shaped.end(), is_invisible)});
}

bool is_blank(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (!draws_nothing(next_character(text, at))) return false;
  }
  return true;
}

}  // namespace breakroom::text
