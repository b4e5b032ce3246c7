// Takes from pasted links what would name the person who pasted them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace breakroom::markup {

// Unwraps each link and drops its marks, with or without a scheme. Idempotent, and linear in the
// text.
std::string clean_links(std::string_view text);

// The text with what `change` gives in place of each such link.
std::string change_links(std::string_view text,
                         const std::function<std::string(std::string_view link)>& change);

}  // namespace breakroom::markup
