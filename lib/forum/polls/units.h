// The words around an amount's digits. They are folded.
#pragma once

#include <string_view>

namespace breakroom::polls {

struct Multiplier {
  std::size_t length = 0;  // In bytes.
  double factor = 1;
  bool is_also_currency = false;  // As L is the lakh and the leu.
};

// The longest that the words start with, such as "k" or "млн". Its length is 0 if there is none.
Multiplier leading_multiplier(std::string_view words);

// Returns true if the words say only what the amount is in, so that they can be dropped.
bool is_unit(std::string_view words);

// These look at all that was typed. A dinar has thousandths.
bool names_percentage(std::string_view line);
bool names_dinars(std::string_view line);

}  // namespace breakroom::polls
