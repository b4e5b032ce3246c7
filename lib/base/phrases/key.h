#pragma once

#include <stdexcept>
#include <string_view>

namespace breakroom {

// A key "table.name" that the code spells out. One that English lacks does not compile.
class PhraseKey {
 public:
  consteval PhraseKey(const char* key) : key_(key) {
    for (const std::string_view known : kEnglish) {
      if (known == key_) return;
    }
    throw std::logic_error("templates/lang/en.toml has no such phrase");
  }

  std::string_view str() const { return key_; }
  std::string name() const {
    return std::string(key_.substr(key_.find('.') + 1));
  }  // The name leaves out the table.

 private:
  static constexpr std::string_view kEnglish[] = {
#include <string>

#include "phrase_keys.inc"
  };

  std::string_view key_;
};

}  // namespace breakroom
