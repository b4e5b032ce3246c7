#include "lib/prose/text/address.h"

#include "lib/prose/text/characters.h"

namespace breakroom::text {

bool has_mail_address(std::string_view bytes) {
  const auto is_letter = [](char32_t c) { return is_word_character(c) && c > U'9'; };
  for (auto at = bytes.find('@'); at != bytes.npos; at = bytes.find('@', at + 1)) {
    if (!is_word_character(character_before(bytes, at))) continue;
    const std::string_view domain = bytes.substr(at + 1);
    if (domain.starts_with("2x.") || domain.starts_with("3x.")) continue;
    for (std::size_t next = 0; next < domain.size();) {
      const char32_t c = next_character(domain, next);
      if (c != U'.' && c != U'-' && !is_word_character(c)) break;
      const bool has_ending = c == U'.' && next > 1 && next + 1 < domain.size();
      if (has_ending && is_letter(character_at(domain, next)) &&
          is_letter(character_before(domain, next + 2))) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace breakroom::text
