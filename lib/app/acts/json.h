// Lets a property's members be ids, named enums and optionals.
#pragma once

#include <nlohmann/json.hpp>

#include "lib/base/enums.h"
#include "lib/store/db/id.h"

namespace nlohmann {

template <class Tag, class Number>
struct adl_serializer<breakroom::db::Id<Tag, Number>> {
  using Id = breakroom::db::Id<Tag, Number>;
  static void to_json(json& to, Id id) { to = id.value(); }
  static Id from_json(const json& from) { return Id(from.get<Number>()); }
};

template <breakroom::NamedEnum Enum>
struct adl_serializer<Enum> {
  static void to_json(json& to, Enum value) { to = breakroom::name_of(value); }
  static void from_json(const json& from, Enum& value) {
    value = breakroom::enum_named<Enum>(from.get<std::string>()).value();
  }
};

template <class T>
struct adl_serializer<std::optional<T>> {
  static void to_json(json& to, const std::optional<T>& value) {
    to = value ? json(*value) : json();
  }
  static void from_json(const json& from, std::optional<T>& value) {
    value = from.is_null() ? std::nullopt : std::optional(from.get<T>());
  }
};

}  // namespace nlohmann
