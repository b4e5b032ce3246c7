#pragma once

#include "lib/forum/search/query.h"

namespace breakroom::search {

// The part of a post with the most matches, as plain text with its spoilers covered. Every second
// piece is a match.
std::vector<std::string> passage_of(const posts::Content& content, const Query& query);

}  // namespace breakroom::search
