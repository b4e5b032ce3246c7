#include "lib/prose/text/numerals.h"

#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/ucurr.h>

#include <array>
#include <set>

#include "lib/prose/text/characters.h"
#include "lib/prose/text/text.h"

namespace breakroom::text {
namespace {

using CurrencyWords = std::set<std::string, std::less<>>;

void add_currency_words(CurrencyWords& words, const UChar* code, const char* locale) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t length = 0;
  const auto add = [&](const UChar* name) {
    std::string bytes;
    icu::UnicodeString(name, length).toUTF8String(bytes);
    for (std::string& word : split(fold(bytes), " ./")) words.insert(std::move(word));
  };
  for (const UCurrNameStyle style : {UCURR_SYMBOL_NAME, UCURR_NARROW_SYMBOL_NAME})
    add(ucurr_getName(code, locale, style, nullptr, &length, &status));
  for (const char* count : {"one", "few", "many", "other"})
    add(ucurr_getPluralName(code, locale, nullptr, count, &length, &status));
}

// What each country calls its own money, and what English, French and Russian call it.
CurrencyWords read_currency_words() {
  CurrencyWords words;
  std::set<std::array<UChar, 4>> known;
  std::int32_t count = 0;
  const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
  for (std::int32_t at = 0; at < count; ++at) {
    UErrorCode status = U_ZERO_ERROR;
    std::array<UChar, 4> code{};
    if (ucurr_forLocale(locales[at].getName(), code.data(), code.size(), &status) != 3) continue;
    add_currency_words(words, code.data(), locales[at].getName());
    if (!known.insert(code).second) continue;
    for (const char* locale : {"en", "fr", "ru"}) add_currency_words(words, code.data(), locale);
  }
  return words;
}

}  // namespace

std::string fold_digits(std::string_view text) {
  std::u32string characters;
  for (const char32_t c : decode(text)) {
    const auto point = static_cast<UChar32>(c);
    if (u_charType(point) == U_OTHER_NUMBER) characters += U' ';
    characters += u_isdigit(point) || is_among(c, U"〇一二三四五六七八九")
                      ? U'0' + static_cast<char32_t>(u_getNumericValue(point))
                      : c;
  }
  return fold(encode(characters));
}

bool is_currency_code(std::string_view word) {
  icu::UnicodeString code = icu::UnicodeString::fromUTF8(word).toUpper(icu::Locale::getRoot());
  UErrorCode status = U_ZERO_ERROR;
  return ucurr_isAvailable(code.getTerminatedBuffer(), U_DATE_MIN, U_DATE_MAX, &status) != 0;
}

bool names_currency(std::string_view word) {
  const std::u32string characters = decode(word);
  if ((characters.size() == 1 && is_currency(characters[0])) || is_currency_code(word)) return true;
  static const CurrencyWords words = read_currency_words();
  return words.contains(word);
}

}  // namespace breakroom::text
