// The parameters of a link that say who was sent it or who shared it.
#pragma once

#include <string>

#include "lib/prose/markup/url.h"

namespace breakroom::markup {

// Drops the link's tracking parameters, and leaves every other byte as it is.
std::string without_tracking(const Url& url);

}  // namespace breakroom::markup
