#include "lib/base/enums.h"

#include <cctype>

namespace breakroom {

std::vector<std::string> to_names(std::string_view enumerators) {
  std::vector<std::string> names;
  bool is_between_names = true;
  for (const char letter : enumerators) {
    if (letter == ',' || letter == ' ') {
      is_between_names = true;
    } else if (is_between_names) {  // The leading k.
      is_between_names = false;
      names.emplace_back();
    } else {
      if (std::isupper(letter) != 0 && !names.back().empty()) names.back() += '_';
      names.back() += static_cast<char>(std::tolower(letter));
    }
  }
  return names;
}

}  // namespace breakroom
