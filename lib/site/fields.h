// Checks for the small things that people type. `field` picks the name in the refusal's wording.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace breakroom {

// Digits alone, from 1 to the largest int, with no leading zero.
std::optional<int> parse_id(std::string_view digits);

inline constexpr int kMostDays = 36'500;

// A whole number in a range, or a refusal that states the range.
int checked_number(std::string_view typed, const char* field, int least, int most);

enum class Need { kOptional, kRequired };

// Cleaned text of at most `limit` characters, on one line or several.
std::string checked_line(std::string_view typed, const char* field, int limit, Need need);
std::string checked_text(std::string_view typed, const char* field, int limit, Need need);

// A list parted by spaces, commas, semicolons or lines, of at most 50,000 characters.
std::vector<std::string> checked_words(std::string_view typed, const char* field);

}  // namespace breakroom
