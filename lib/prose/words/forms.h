#pragma once

#include <set>
#include <string>

namespace breakroom::words {

// Returns the stem of each form of the word with that key. A stemmer alone takes "деньги" and
// "денег" for two words, as it does "pay" and "paid".
std::set<std::string> stems_of_forms(const std::string& key);

}  // namespace breakroom::words
