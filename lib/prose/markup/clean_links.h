// Takes from pasted links what would name the person who pasted them.
#pragma once

#include <string>
#include <string_view>

namespace breakroom::markup {

// Unwraps each link and drops its tracking parameters: in code too, and with or without a scheme.
// Idempotent, and linear in the text.
std::string clean_links(std::string_view text);

}  // namespace breakroom::markup
