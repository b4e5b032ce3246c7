// The boxes of which MP4, QuickTime, HEIC and AVIF files are made.
#pragma once

#include <string_view>

namespace breakroom::media {

inline constexpr std::size_t kBoxHead = 8;  // A length and a type.

// Takes the next box off `boxes`, with its head; an empty one if there is none. A box that states
// no length, or too great a one, takes all that is left.
std::string_view take_box(std::string_view& boxes);

// Returns the first box of that type, or an empty one.
std::string_view find_box(std::string_view boxes, std::string_view type);

// What follows a box's head. An empty box has an empty body.
std::string_view box_body(std::string_view box);

}  // namespace breakroom::media
