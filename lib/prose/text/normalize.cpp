#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <stdexcept>

#include "lib/prose/text/characters.h"
#include "lib/prose/text/text.h"

namespace breakroom::text {
namespace {

std::string to_form(const icu::Normalizer2* (*form)(UErrorCode&), std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = form(status);
  std::string result;
  if (U_SUCCESS(status)) {
    normalizer->normalize(icu::UnicodeString::fromUTF8(text), status).toUTF8String(result);
  }
  if (U_FAILURE(status)) throw std::runtime_error(std::string("ICU: ") + u_errorName(status));
  return result;
}

}  // namespace

std::string normalize(std::string_view text) {
  return to_form(icu::Normalizer2::getNFKCInstance, text);
}

std::string compose(std::string_view text) {
  return to_form(icu::Normalizer2::getNFCInstance, text);
}

std::string fold(std::string_view text) {
  std::u32string characters = decode(text);
  std::erase_if(characters, is_invisible);
  return to_form(icu::Normalizer2::getNFKCCasefoldInstance, encode(characters));
}

}  // namespace breakroom::text
