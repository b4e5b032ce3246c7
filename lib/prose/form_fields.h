// The named values of a form, a query, a JSON object or a command.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include "lib/prose/fields.h"

namespace breakroom {

class Fields {
 public:
  using Entry = std::pair<std::string, std::string>;

  Fields(std::vector<Entry> fields = {}) : fields_(std::move(fields)) {}

  const std::vector<Entry>& fields() const { return fields_; }
  std::vector<Entry> fields(std::initializer_list<std::string_view> names) const;
  std::string text(std::string_view name) const;  // Empty if it is absent.
  std::vector<std::string> all(std::string_view name) const;
  bool has(std::string_view name) const { return !all(name).empty(); }
  bool flag(std::string_view name) const;
  int number(Field field, int least, int most) const;
  std::optional<int> optional_number(Field field, int least, int most) const;

  // These read a value of a named enum. `choice` and `act` refuse any other text.
  template <NamedEnum Enum>
  Enum choice(Field field) const {
    if (const auto value = enum_named<Enum>(text(name_of(field)))) return *value;
    throw missing(field);
  }
  template <NamedEnum Enum>
  Enum act() const {
    if (const auto value = enum_named<Enum>(text("act"))) return *value;
    throw Refusal(Code::kBadRequest);
  }
  template <NamedEnum Enum>
  Enum choice_or(std::string_view name, Enum otherwise) const {
    return enum_named<Enum>(text(name)).value_or(otherwise);
  }

  // The field `id`, of a row that a page listed.
  template <class Id>
  Id id() const {
    const std::string digits = text("id");
    typename Id::Value number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
      throw missing(Field::kId);
    return Id(number);
  }

 protected:
  std::vector<Entry> fields_;
};

}  // namespace breakroom
