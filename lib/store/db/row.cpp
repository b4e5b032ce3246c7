#include "lib/store/db/row.h"

#include <charconv>
#include <stdexcept>

namespace breakroom::db {
namespace {

template <class Number>
Number number_in(std::string_view digits) {
  Number number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

}  // namespace

std::string_view Row::field(std::string_view column) const {
  const auto& names = result_->columns;
  const auto found = std::find(names.begin(), names.end(), column);
  if (found == names.end()) throw std::logic_error("no column " + std::string(column));
  return result_->fields[index_ * names.size() + (found - names.begin())];
}

std::string_view Row::value(std::string_view column) const {
  const std::string_view text = field(column);
  if (text.data() == nullptr) throw std::logic_error("NULL in column " + std::string(column));
  return text;
}

std::int64_t Row::bigint(std::string_view column) const {
  return number_in<std::int64_t>(value(column));
}

Date Row::date(std::string_view column) const {
  const std::string_view iso = value(column);
  return std::chrono::year(number_in<int>(iso)) / number_in<int>(iso.substr(5)) /
         number_in<int>(iso.substr(8));
}

std::string Row::minute(std::string_view column) const {
  std::string time(value(column).substr(0, 17));
  time.at(10) = 'T';
  time.at(16) = 'Z';
  return time;
}

}  // namespace breakroom::db
