#include "lib/db/db.h"

namespace breakroom::db {

Param::Param(std::string text) {
  // libpq would cut the text there without a word.
  if (text.find('\0') != std::string::npos) throw std::invalid_argument("NUL in a parameter");
  text_ = std::move(text);
}

Param::Param(const std::vector<int>& numbers) {
  std::string array = "{";
  for (const int number : numbers) {
    if (array.size() > 1) array += ',';
    array += std::to_string(number);
  }
  text_ = array + '}';
}

Param::Param(const std::vector<std::string>& texts) {
  std::string array = "{";
  for (const std::string& text : texts) {
    array += array.size() > 1 ? ",\"" : "\"";
    for (const char byte : text) {
      if (byte == '"' || byte == '\\') array += '\\';
      array += byte;
    }
    array += '"';
  }
  *this = Param(array + '}');
}

}  // namespace breakroom::db
