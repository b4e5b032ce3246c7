// Finding a mailbox's owner in a text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakroom::blackout {

// The places that spell the address, its part before the @, or a name in that. For anna.berg those
// are "Anna" and "Berg", and for aberg "A. Berg" or "Anna Berg", in Latin or Cyrillic letters.
// Each spelling comes once, and whole addresses come first. Links are read decoded.
std::vector<std::string> find_owner(std::string_view plain, std::string_view address);

}  // namespace breakroom::blackout
