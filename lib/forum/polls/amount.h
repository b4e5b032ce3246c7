// An amount of money, as people type it.
#pragma once

#include <string_view>

namespace breakroom::polls {

inline constexpr int kLargestAmount = 1'000'000'000;

// Reads "185000", "185,000", "185 000", "185.000,50", "$185k" or "1,5 млн ₽", to the nearest
// whole number. Refuses what is no such number, and what has two readings, such as "1,250k".
int checked_amount(std::string_view typed);

}  // namespace breakroom::polls
