#include "lib/site/fields.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <sstream>

#include "lib/refusal/refusal.h"
#include "lib/text/text.h"

namespace breakroom {
namespace {

std::optional<int> parse_int(std::string_view digits) {
  int value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

std::string within(std::string cleaned, const char* field, int limit, Need need) {
  const auto length = static_cast<std::int64_t>(text::length(cleaned));
  if (length > limit) {
    throw Refusal(Refusal::Kind::kInvalid, "field_too_long",
                  {{"field", field}, {"limit", limit}, {"length", length}});
  }
  if (!text::is_blank(cleaned)) return cleaned;
  if (need == Need::kRequired) {
    throw Refusal(Refusal::Kind::kInvalid, "field_missing", {{"field", field}});
  }
  return "";
}

}  // namespace

std::optional<int> parse_id(std::string_view digits) {
  if (digits.starts_with('0') || digits.starts_with('-')) return std::nullopt;
  return parse_int(digits);
}

int checked_number(std::string_view typed, const char* field, int least, int most) {
  const auto value = parse_int(text::trim(typed));
  if (!value || *value < least || *value > most) {
    throw Refusal(Refusal::Kind::kInvalid, "field_not_a_number",
                  {{"field", field}, {"least", least}, {"most", most}});
  }
  return *value;
}

std::string checked_line(std::string_view typed, const char* field, int limit, Need need) {
  text::require_utf8(typed);
  return within(text::clean_line(typed), field, limit, need);
}

std::string checked_text(std::string_view typed, const char* field, int limit, Need need) {
  text::require_utf8(typed);
  return within(text::trim(text::clean(typed)), field, limit, need);
}

std::vector<std::string> checked_words(std::string_view typed, const char* field) {
  std::string list = checked_text(typed, field, 50'000, Need::kOptional);
  std::replace_if(
      list.begin(), list.end(), [](char c) { return c == ',' || c == ';'; }, ' ');
  std::istringstream words(list);
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace breakroom
