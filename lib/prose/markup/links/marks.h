// The parts of a link that say who was sent it or who shared it.
#pragma once

#include <string>

#include "lib/prose/markup/links/url.h"

namespace breakroom::markup {

// Drops what is a mark by rules.toml, by its name, or by the mail address in it.
std::string without_marks(Url url);

// Drops the parameters that hold a long code. Only their site knows whether they are marks.
std::string without_codes(const Url& url);

}  // namespace breakroom::markup
