// The parameters of a link that say who was sent it or who shared it.
#pragma once

#include <string>

#include "lib/prose/markup/url.h"

namespace breakroom::markup {

// The link without them, and otherwise byte for byte the same.
std::string without_tracking(const Url& url);

}  // namespace breakroom::markup
