#include "lib/store/db/param.h"

#include <stdexcept>

namespace breakroom::db {

Param::Param(std::string text) {
  // libpq would cut the text there without a word.
  if (text.find('\0') != std::string::npos) throw std::invalid_argument("NUL in a parameter");
  text_ = std::move(text);
}

void Param::append_to(std::string& array) const {
  if (array.size() > 1) array += ',';
  if (!text_) {
    array += "NULL";
    return;
  }
  array += '"';
  for (const char byte : *text_) {
    if (byte == '"' || byte == '\\') array += '\\';
    array += byte;
  }
  array += '"';
}

}  // namespace breakroom::db
