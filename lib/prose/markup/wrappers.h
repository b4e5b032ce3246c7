// Mail gateways rewrite each link to pass through them, with the recipient's address or id in it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace breakroom::markup {

// The http or https link that `link` wraps, in characters that a link may hold.
std::optional<std::string> unwrap(std::string_view link);

}  // namespace breakroom::markup
