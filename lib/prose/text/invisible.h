// Tells the invisible characters that shape text from those that can only mark it.
#pragma once

#include <string>
#include <string_view>

namespace breakroom::text {

// Drops each invisible character that no emoji or script needs where it stands.
std::u32string drop_invisible_marks(std::u32string_view characters);

}  // namespace breakroom::text
