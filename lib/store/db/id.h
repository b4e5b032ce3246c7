#pragma once

#include <compare>
#include <string>

namespace breakroom::db {

// A row's id. Ids with different tags do not mix, and none stands for "nobody": use an optional.
template <class Tag, class Number>
class Id {
 public:
  using Value = Number;

  constexpr explicit Id(Number value) : value_(value) {}

  constexpr Number value() const { return value_; }
  std::string str() const { return std::to_string(value_); }

  friend auto operator<=>(const Id&, const Id&) = default;  // NOLINT(*-use-nullptr)

 private:
  Number value_;
};

}  // namespace breakroom::db
