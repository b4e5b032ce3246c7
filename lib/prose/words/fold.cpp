#include "lib/prose/words/fold.h"

#include <unicode/normalizer2.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "lib/prose/text/characters.h"
#include "lib/prose/text/look_alikes.h"
#include "lib/prose/text/properties.h"
#include "lib/prose/text/text.h"

namespace breakroom::words {
namespace {

// A shorter word of one alphabet can pass for another's by chance, as "сор" does for "cop".
constexpr std::size_t kShortestDisguise = 4;

void require_success(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU: ") + u_errorName(status));
}

bool is_ascii_letter(char32_t c) {
  return (c >= U'a' && c <= U'z') || (c >= U'A' && c <= U'Z');
}

bool is_of(char32_t c, UScriptCode script) {
  return text::property(c, UCHAR_SCRIPT) == script;
}

// The marks of й, of voiced kana and of Indic scripts make other letters, and stay.
bool is_accent(char32_t c, char32_t base) {
  if (c == U'\u0306' && (base == U'и' || base == U'И')) return false;
  if (c == U'\u3099' || c == U'\u309A') return false;
  if (c == U'\u0640') return true;  // It only stretches an Arabic word.
  if (text::has(c, UCHAR_EMOJI_MODIFIER)) return base != 0;
  return is_of(c, USCRIPT_INHERITED) ||
         (is_of(c, USCRIPT_HEBREW) && text::has(c, UCHAR_GRAPHEME_EXTEND));
}

// Arabic, Persian and Urdu keyboards type one letter with different codes.
char32_t usual_code(char32_t c) {
  if (c < U'\u0600' || c > U'\u06FF') return c;
  if (text::is_among(c, U"\u06CC\u0649")) return U'\u064A';               // Yeh.
  if (c == U'\u06A9') return U'\u0643';                                   // Kaf.
  return text::is_among(c, U"\u0629\u06C1\u06C3\u06D5") ? U'\u0647' : c;  // Heh.
}

std::u32string without_accents(const icu::UnicodeString& decomposed) {
  std::u32string letters;
  for (int at = 0; at < decomposed.length(); at = decomposed.moveIndex32(at, 1)) {
    const UChar32 c = decomposed.char32At(at);
    if (is_accent(c, letters.empty() ? 0 : letters.back()) || text::is_invisible(c)) continue;
    letters += u_isdigit(c) != 0 ? U'0' + u_charDigitValue(c) : usual_code(c);
  }
  return letters;
}

std::u32string bare_letters(std::string_view word) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* nfkd = icu::Normalizer2::getNFKDInstance(status);
  require_success(status);
  return without_accents(nfkd->normalize(icu::UnicodeString::fromUTF8(word), status));
}

// By Unicode's table of confusable characters, which spells m as rn and a capital I as l.
std::u32string find_latin_twin(UChar32 letter) {
  for (const UChar32 form : {letter, u_tolower(letter), u_toupper(letter)}) {
    std::u32string twin = without_accents(text::shape_of(static_cast<char32_t>(form)).foldCase());
    if (twin == U"rn") return U"m";
    if (twin == U"l" && u_isupper(form) != 0) continue;
    if (twin.size() > 1 && !is_of(letter, USCRIPT_LATIN)) continue;
    if (std::ranges::all_of(twin, is_ascii_letter)) return twin;
  }
  return {};
}

// Empty if it has none.
std::u32string latin_twin(char32_t c) {
  if (c < 0x80) return {c};
  if (!text::has(c, UCHAR_CASED)) return {};
  thread_local std::map<char32_t, std::u32string> known;
  if (!known.contains(c)) known[c] = find_latin_twin(static_cast<UChar32>(c));
  return known[c];
}

std::u32string cyrillic_twin(char32_t c) {
  if (!is_ascii_letter(c)) return {c};
  const std::u32string lower{static_cast<char32_t>(u_tolower(static_cast<UChar32>(c)))};
  for (char32_t letter = U'а'; letter <= U'я'; ++letter) {
    if (latin_twin(letter) == lower) return {letter};
  }
  return {};
}

// Empty unless each letter has a twin.
std::string respell(const std::u32string& letters, std::u32string (*twin_of)(char32_t)) {
  std::u32string twins;
  for (const char32_t c : letters) {
    const std::u32string twin = twin_of(c);
    if (twin.empty()) return {};
    twins += twin;
  }
  return text::fold(text::encode(twins));
}

}  // namespace

Folded fold(std::string_view word) {
  if (std::ranges::all_of(word, [](unsigned char byte) { return byte < 0x80; })) {
    std::string key(word);
    for (char& byte : key) byte = static_cast<char>(u_tolower(byte));
    return {key, key};
  }
  std::u32string letters;
  for (const char32_t c : bare_letters(word)) {
    // Unicode does not take ø, ł or æ apart. Folding the case makes ss of ß.
    const bool is_latin = is_of(c, USCRIPT_LATIN) && c != U'ß' && c != U'ẞ';
    const std::u32string twin = is_latin ? latin_twin(c) : U"";
    letters += twin.empty() ? std::u32string{c} : twin;
  }
  const auto latin = std::ranges::count_if(letters, is_ascii_letter);
  const auto cyrillic =
      std::ranges::count_if(letters, [](char32_t c) { return is_of(c, USCRIPT_CYRILLIC); });
  const std::string shape =
      latin > 0 || letters.size() >= kShortestDisguise ? respell(letters, latin_twin) : "";
  std::string key;
  if (latin > 0 && cyrillic > 0 && (cyrillic > latin || shape.empty()))
    key = respell(letters, cyrillic_twin);
  if (key.empty() && latin > 0) key = shape;
  if (key.empty()) key = text::fold(text::encode(letters));
  return {key, shape.empty() ? key : shape};
}

}  // namespace breakroom::words
