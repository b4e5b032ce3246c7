#include "lib/prose/text/invisible.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

#include <algorithm>

#include "lib/prose/text/characters.h"
#include "lib/prose/text/properties.h"

namespace breakroom::text {
namespace {

constexpr char32_t kVowelSeparator = 0x180E;
constexpr char32_t kNonJoiner = 0x200C;
constexpr char32_t kJoiner = 0x200D;
constexpr char32_t kKeycap = 0x20E3;
constexpr char32_t kTextStyle = 0xFE0E;
constexpr char32_t kEmojiStyle = 0xFE0F;
constexpr char32_t kBlackFlag = 0x1F3F4;
constexpr char32_t kCancelTag = 0xE007F;
constexpr int kViramaClass = 9;

// The length of the flag of England, Scotland or Wales at the start of `rest`, or 0.
// Any other tags after a black flag are a hidden message.
std::size_t subdivision_flag_length(std::u32string_view rest) {
  constexpr std::size_t kLongestFlag = 9;
  if (rest.front() != kBlackFlag) return 0;
  const std::size_t last = rest.substr(0, kLongestFlag).find(kCancelTag);
  if (last == std::u32string_view::npos) return 0;
  const auto flag = icu::UnicodeString::fromUTF8(encode(rest.substr(0, last + 1)));
  const bool real =
      u_stringHasBinaryProperty(flag.getBuffer(), flag.length(), UCHAR_RGI_EMOJI_TAG_SEQUENCE);
  return real ? last + 1 : 0;
}

bool is_mongolian_letter(char32_t c) {
  return is_mongolian(c) && has(c, UCHAR_ALPHABETIC);
}

bool selector_is_needed(char32_t base, char32_t selector, char32_t next) {
  if (has(next, UCHAR_VARIATION_SELECTOR)) return false;
  if (is_mongolian(selector)) return is_mongolian_letter(base);
  if (selector != kEmojiStyle && selector != kTextStyle) return false;
  // Digits, # and * count as emoji only for the sake of keycaps.
  if (base <= U'9') return has(base, UCHAR_EMOJI) && selector == kEmojiStyle && next == kKeycap;
  return is_pictograph(base);
}

// By shape, not by ICU's list of sequences, so that emoji newer than ICU stay whole.
bool joins_emoji(std::u32string_view kept, char32_t next) {
  if (kept.size() > 1 && (kept.back() == kEmojiStyle || has(kept.back(), UCHAR_EMOJI_MODIFIER))) {
    kept.remove_suffix(1);
  }
  return is_pictograph(kept.back()) && is_pictograph(next);
}

bool is_indic(char32_t c) {
  const int script = property(c, UCHAR_SCRIPT);
  // Thai and Lao have syllabic categories, but no conjuncts for a joiner to choose between.
  return has(c, UCHAR_INDIC_SYLLABIC_CATEGORY) && script != USCRIPT_THAI && script != USCRIPT_LAO &&
         script != USCRIPT_COMMON && script != USCRIPT_INHERITED;
}

// A joiner picks the form of a conjunct after a virama, or before a virama or a vowel sign.
bool shapes_conjunct(char32_t previous, char32_t next) {
  if (!is_indic(previous)) return false;
  if (property(previous, UCHAR_CANONICAL_COMBINING_CLASS) == kViramaClass) return true;
  return is_indic(next) && (U_GET_GC_MASK(static_cast<UChar32>(next)) & U_GC_M_MASK) != 0;
}

// In Arabic and other cursive scripts, a joiner is needed only where it changes a letter's form.
bool shapes_cursive(std::u32string_view kept, char32_t joiner, char32_t next) {
  const int after = property(next, UCHAR_JOINING_TYPE);
  // This comes first, so that the search below passes each run of transparent signs only once.
  if (after == U_JT_TRANSPARENT) return false;
  const auto letter = std::find_if(kept.rbegin(), kept.rend(), [](char32_t c) {
    return property(c, UCHAR_JOINING_TYPE) != U_JT_TRANSPARENT;
  });
  const int before =
      letter == kept.rend() ? U_JT_NON_JOINING : property(*letter, UCHAR_JOINING_TYPE);
  const bool reaches_on = before == U_JT_DUAL_JOINING || before == U_JT_LEFT_JOINING;
  const bool reaches_back = after == U_JT_DUAL_JOINING || after == U_JT_RIGHT_JOINING;
  if (joiner == kJoiner) return reaches_on != reaches_back;
  return (reaches_on || before == U_JT_JOIN_CAUSING) &&
         (reaches_back || after == U_JT_JOIN_CAUSING);
}

bool is_needed(std::u32string_view kept, char32_t c, char32_t next) {
  if (kept.empty()) kept = U" ";
  if (has(c, UCHAR_VARIATION_SELECTOR)) return selector_is_needed(kept.back(), c, next);
  if (is_invisible(next)) return false;
  if (c == kVowelSeparator) return is_mongolian(kept.back()) && is_mongolian_letter(next);
  if (c != kJoiner && c != kNonJoiner) return false;
  return (c == kJoiner && joins_emoji(kept, next)) || shapes_conjunct(kept.back(), next) ||
         shapes_cursive(kept, c, next);
}

}  // namespace

std::u32string drop_invisible_marks(std::u32string_view characters) {
  std::u32string kept;
  kept.reserve(characters.size());
  bool in_mark = false;  // Once one character of a run has gone, the rest of it goes too.
  while (!characters.empty()) {
    const char32_t c = characters.front();
    const char32_t next = characters.size() > 1 ? characters[1] : U' ';
    const std::size_t size = std::max<std::size_t>(1, subdivision_flag_length(characters));
    in_mark = is_invisible(c) && (in_mark || !is_needed(kept, c, next));
    if (!in_mark) kept += characters.substr(0, size);
    characters.remove_prefix(size);
  }
  return kept;
}

}  // namespace breakroom::text
