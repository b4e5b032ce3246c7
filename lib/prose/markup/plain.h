// A source as its reader sees it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/prose/text/span.h"

namespace breakroom::markup {

// Drops markers, fences and blank lines. Spoilers are open, and a tab parts two cells.
std::string plain_text(std::string_view source);

// Returns `plain_text` with a row of blocks for each spoiler.
std::string plain_text_without_spoilers(std::string_view source);

// The source with `with` in place of each of `spans`, which are of its `plain_text`, in order and
// apart. What remains of a style retains both its markers.
std::string replace_plain(std::string_view source, const std::vector<text::Span>& spans,
                          std::string_view with);

}  // namespace breakroom::markup
