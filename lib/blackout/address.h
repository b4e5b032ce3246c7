// Finding a mailbox's owner in a text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace breakroom::blackout {

// The first words that spell the address's part before the @, or a name in it. For anna.berg those
// are "Anna" and "Berg", and for aberg "A. Berg" or "Anna Berg", in Latin or Cyrillic letters.
std::optional<std::string> find_owner(std::string_view plain, std::string_view address);

}  // namespace breakroom::blackout
