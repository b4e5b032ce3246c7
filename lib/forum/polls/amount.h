// An amount of money, or a percentage, as people type it.
#pragma once

#include <cstdint>
#include <string_view>

namespace breakroom::polls {

inline constexpr std::int64_t kLargestAmount = 1'000'000'000'000;

// Reads "185,000", "R$ 8.500,00", "$185k", "1,5 млн ₽", "12 lakh", "۱۸۵۰۰۰" or "2½%".
// Refuses what is no such number, and what has two readings, such as "1,250k".
double checked_amount(std::string_view typed);

}  // namespace breakroom::polls
