#include <algorithm>

#include "lib/prose/text/text.h"

namespace breakroom::text {

std::string_view strip(std::string_view text, std::string_view bytes) {
  text.remove_prefix(std::min(text.find_first_not_of(bytes), text.size()));
  return text.substr(0, text.find_last_not_of(bytes) + 1);
}

std::vector<std::string> split(const std::string& text, const char* separators) {
  std::vector<std::string> parts;
  for (auto start = text.find_first_not_of(separators); start != std::string::npos;) {
    const auto end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return parts;
}

bool is_listed(std::string_view word, std::string_view list) {
  return word.find(' ') == word.npos && list.find(" " + std::string(word) + " ") != list.npos;
}

}  // namespace breakroom::text
