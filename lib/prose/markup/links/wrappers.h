// Mail gateways, chats and social sites lead each link through themselves, and add who is reading.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace breakroom::markup {

// The http or https link that `link` wraps, in characters that a link may hold.
std::optional<std::string> unwrap(std::string_view link);

}  // namespace breakroom::markup
