#include "lib/prose/fields.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <sstream>

#include "lib/base/refusal/refusal.h"
#include "lib/prose/text/codes.h"
#include "lib/prose/text/text.h"

namespace breakroom {
namespace {

std::optional<int> parse_int(std::string_view digits) {
  int value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

std::string within(std::string cleaned, Field field, int limit, Need need) {
  const auto length = static_cast<std::int64_t>(text::length(cleaned));
  if (length > limit) {
    throw Refusal(Code::kFieldTooLong,
                  {{"field", name_of(field)}, {"limit", limit}, {"length", length}});
  }
  // A search or a name is only looked for, and staff must be able to find and hide a posted code.
  if (field != Field::kSearch && field != Field::kName) refuse_recovery_code(cleaned, field);
  if (!text::is_blank(cleaned)) return cleaned;
  if (need == Need::kRequired) throw missing(field);
  return "";
}

}  // namespace

std::optional<int> parse_id(std::string_view digits) {
  if (digits.starts_with('0') || digits.starts_with('-')) return std::nullopt;
  return parse_int(digits);
}

Refusal missing(Field field) {
  return Refusal(Code::kFieldMissing, {{"field", name_of(field)}});
}

void refuse_recovery_code(std::string_view typed, Field field) {
  if (const auto start = text::find_recovery_code(typed))
    throw Refusal(Code::kHasRecoveryCode, {{"field", name_of(field)}, {"start", *start}});
}

int checked_number(std::string_view typed, Field field, int least, int most) {
  return checked_option(typed, name_of(field), least, most);
}

void require_range(int number, Field field, int least, int most) {
  checked_number(std::to_string(number), field, least, most);
}

int checked_option(std::string_view typed, const std::string& option, int least, int most) {
  const auto value = parse_int(text::trim(typed));
  if (!value || *value < least || *value > most) {
    throw Refusal(Code::kFieldNotANumber, {{"field", option}, {"least", least}, {"most", most}});
  }
  return *value;
}

std::string checked_line(std::string_view typed, Field field, int limit, Need need) {
  text::require_utf8(typed);
  return within(text::clean_line(typed), field, limit, need);
}

std::string checked_text(std::string_view typed, Field field, int limit, Need need) {
  text::require_utf8(typed);
  return within(text::trim(text::clean(typed)), field, limit, need);
}

std::vector<std::string> checked_words(std::string_view typed, Field field) {
  std::string list = checked_text(typed, field, 50'000, Need::kOptional);
  std::replace_if(
      list.begin(), list.end(), [](char c) { return c == ',' || c == ';'; }, ' ');
  std::istringstream words(list);
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace breakroom
