// Digits and currencies, as each language writes them.
#pragma once

#include <string>
#include <string_view>

namespace breakroom::text {

// Works as `fold` does, and gives ASCII for each script's digits. A digit that is raised or in a
// fraction stays apart from the one before it, so 2½ is "2 1⁄2".
std::string fold_digits(std::string_view text);

// Returns true for a folded word that is a currency's ISO code, such as "usd".
bool is_currency_code(std::string_view word);

// Returns true also for a sign or a word of a name, such as "r$", "zł" or "рублей". It has no dot.
bool names_currency(std::string_view word);

}  // namespace breakroom::text
