#include <algorithm>

#include "lib/base/refusal/refusal.h"
#include "lib/prose/text/characters.h"
#include "lib/prose/text/text.h"

namespace breakroom::text {

void require_utf8(std::string_view bytes) {
  if (repair(bytes) != bytes) throw Refusal(Code::kBrokenText);
}

std::string repair(std::string_view bytes) {
  std::u32string characters = decode(bytes);
  std::ranges::replace(characters, U'\0', U'\uFFFD');
  return encode(characters);
}

std::size_t length(std::string_view text) {
  std::size_t count = 0;
  char32_t previous = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    if (previous != U'\r' || c != U'\n') ++count;
    previous = c;
  }
  return count;
}

std::string truncate(std::string_view text, std::size_t limit) {
  std::size_t end = 0;
  for (; limit > 0 && end < text.size(); --limit) next_character(text, end);
  return std::string(text.substr(0, end));
}

}  // namespace breakroom::text
