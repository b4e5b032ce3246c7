// Enums whose values have names, for the database, forms and the API: kBumpLimit is "bump_limit".
// Renaming such a value changes what is stored and sent.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#define BREAKROOM_AS_TEXT(...) #__VA_ARGS__
#define BREAKROOM_NAMED_ENUM(Type, ...)             \
  enum class Type { __VA_ARGS__ };                  \
  constexpr std::string_view enumerators_of(Type) { \
    return BREAKROOM_AS_TEXT(__VA_ARGS__);          \
  }

// Makes an enumerator of the first column of a table's row.
#define BREAKROOM_ENUMERATOR(name, ...) name,

namespace breakroom {

template <class Enum>
concept NamedEnum = requires(Enum value) {
  enumerators_of(value);
};

// Turns "kOne, kTwoWords" into "one" and "two_words".
std::vector<std::string> to_names(std::string_view enumerators);

// Lists the names in the order of the values.
template <NamedEnum Enum>
const std::vector<std::string>& names_of() {
  static const std::vector<std::string> names = to_names(enumerators_of(Enum{}));
  return names;
}

template <NamedEnum Enum>
const std::string& name_of(Enum value) {
  return names_of<Enum>().at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
std::optional<Enum> enum_named(std::string_view name) {
  const auto& names = names_of<Enum>();
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace breakroom
