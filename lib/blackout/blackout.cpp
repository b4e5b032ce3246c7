#include "lib/blackout/blackout.h"

#include <unicode/regex.h>

#include <stdexcept>

#include "lib/text/characters.h"

namespace breakroom {

std::string black_out(const std::string& text, const std::string& name) {
  icu::UnicodeString pattern;
  for (const char32_t sign : text::decode(name)) {
    if (sign == U' ') {
      pattern.append(u"[\\s*~|`]++");  // Style markers may stand between the words.
    } else {
      if (sign < 128 && !text::is_word_character(sign)) pattern.append(u'\\');
      pattern.append(static_cast<UChar32>(sign));
    }
  }
  UErrorCode status = U_ZERO_ERROR;
  const auto input = icu::UnicodeString::fromUTF8(text);
  icu::RegexMatcher matcher(pattern, input, UREGEX_CASE_INSENSITIVE, status);
  std::string result;
  matcher.replaceAll(u"█████", status).toUTF8String(result);
  if (U_FAILURE(status)) throw std::runtime_error(u_errorName(status));
  return result;
}

}  // namespace breakroom
