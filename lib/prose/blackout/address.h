// Finding a mailbox's owner in a text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakroom::blackout {

// The places that spell the address, its part before the @, or a name in that. For anna.berg those
// are "Anna" and "Berg", and for aberg "Berg" or "Anna M. Berg", in Latin letters or in any Russian
// case. A name that is also a word or a month counts only where it is used as a name.
// Each spelling comes once, and whole addresses come first. Links are read decoded.
std::vector<std::string> find_owner(std::string_view plain, std::string_view address);

}  // namespace breakroom::blackout
