#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/clock.h"
#include "lib/base/enums.h"
#include "lib/store/db/id.h"

namespace breakroom::db {

// A statement's parameter. An empty optional is NULL, and a vector is an array.
class Param {
 public:
  Param(std::string text);
  Param(std::string_view text) : Param(std::string(text)) {}
  Param(const char* text) : Param(std::string(text)) {}
  Param(Time time) : text_(to_string(time)) {}
  Param(Date date) : text_(to_string(date)) {}
  template <std::integral Number>
  Param(Number number) : text_(std::to_string(number)) {}
  template <class Tag, class Number>
  Param(Id<Tag, Number> id) : text_(id.str()) {}
  template <NamedEnum Enum>
  Param(Enum value) : text_(name_of(value)) {}
  template <class T>
  Param(const std::optional<T>& value) : text_(value ? Param(*value).text_ : std::nullopt) {}
  template <class T>
  Param(const std::vector<T>& values) {
    std::string array = "{";
    for (const T& value : values) Param(value).append_to(array);
    text_ = array + '}';
  }

  const std::optional<std::string>& text() const { return text_; }

 private:
  void append_to(std::string& array) const;

  std::optional<std::string> text_;
};

using Params = std::initializer_list<Param>;

}  // namespace breakroom::db
