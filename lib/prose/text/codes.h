// The codes that people copy, such as "k3mq-7xtd".
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace breakroom::text {

// Lower-case letters and digits, with none that looks like another. Each has 4.9 bits.
inline constexpr std::string_view kCodeAlphabet = "23456789abcdefghjkmnpqrstvwxyz";
inline constexpr std::size_t kCodeGroupLength = 4;
inline constexpr int kInviteCodeGroups = 4;
inline constexpr int kRecoveryCodeGroups = 6;

// Returns the first group of something with a recovery code's shape and alphabet: as the site
// prints it, or retyped in capitals, with other marks between its groups, or with none.
std::optional<std::string> find_recovery_code(std::string_view text);

}  // namespace breakroom::text
