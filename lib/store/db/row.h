#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "lib/base/clock.h"
#include "lib/base/enums.h"
#include "lib/store/db/id.h"

namespace breakroom::db {

// A statement's result. The views point into `owner`, and a NULL's has no data.
struct Result {
  std::shared_ptr<const void> owner;
  std::vector<std::string_view> columns;
  std::vector<std::string_view> fields;  // Row by row.
};

// Columns are read by name. All but `maybe` throw std::logic_error on a NULL.
class Row {
 public:
  Row(std::shared_ptr<const Result> result, std::size_t index)
      : result_(std::move(result)), index_(index) {}

  const std::vector<std::string_view>& columns() const { return result_->columns; }
  bool is_null(std::string_view column) const { return field(column).data() == nullptr; }
  std::string text(std::string_view column) const { return std::string(value(column)); }
  std::int64_t bigint(std::string_view column) const;
  int integer(std::string_view column) const { return static_cast<int>(bigint(column)); }
  bool boolean(std::string_view column) const { return value(column) == "t"; }
  Date date(std::string_view column) const;
  std::string minute(std::string_view column) const;  // A time as 2026-01-31T09:30Z.

  // A text, a number, a date, a named enum or an id.
  template <class T>
  T get(std::string_view column) const {
    if constexpr (std::is_same_v<T, std::string>) {
      return text(column);
    } else if constexpr (std::is_same_v<T, Date>) {
      return date(column);
    } else if constexpr (NamedEnum<T>) {
      return enum_named<T>(value(column)).value();
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(bigint(column));
    } else {
      return T(get<typename T::Value>(column));
    }
  }

  template <class T>
  std::optional<T> maybe(std::string_view column) const {
    return is_null(column) ? std::nullopt : std::optional(get<T>(column));
  }

 private:
  std::string_view field(std::string_view column) const;
  std::string_view value(std::string_view column) const;

  std::shared_ptr<const Result> result_;
  std::size_t index_;
};

using Rows = std::vector<Row>;

// What `mapper` makes of each row, or of the row if there is one.
template <class Mapper>
auto map(const Rows& rows, Mapper mapper) {
  std::vector<std::invoke_result_t<Mapper, const Row&>> values;
  values.reserve(rows.size());
  for (const Row& row : rows) values.push_back(mapper(row));
  return values;
}

template <class Mapper>
auto map(const std::optional<Row>& row, Mapper mapper) {
  return row ? std::optional(mapper(*row)) : std::nullopt;
}

// Returns one column of each row, or of the row if there is one.
template <class T, class Source>
auto column(const Source& rows, std::string_view name) {
  return map(rows, [name](const Row& row) { return row.get<T>(name); });
}

}  // namespace breakroom::db
