#pragma once

#include "fcgi/visit.h"

namespace breakroom::web {

// Each does what its form or its JSON twin asks.

// Nothing if the post is delayed or held for review.
std::optional<PostKey> submit_form(Visit& visit);
void cast_vote(Visit& visit);

// Where the post shows at once, past the cache.
std::string fresh_post_path(const std::string& board, const PostKey& key);

}  // namespace breakroom::web
