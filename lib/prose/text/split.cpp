#include "lib/prose/text/text.h"

namespace breakroom::text {

std::vector<std::string> split(const std::string& text, const char* separators) {
  std::vector<std::string> parts;
  for (auto start = text.find_first_not_of(separators); start != std::string::npos;) {
    const auto end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return parts;
}

}  // namespace breakroom::text
