// What the post form shares with its JSON twin.
#pragma once

#include "fcgi/visit.h"
#include "lib/actions/posting.h"

namespace breakroom::web {

actions::PostRequest post_request(const Visit& visit);

// Only a form that asks is warned, and only until it says that it has been.
bool warns_of_own_name(const Form& form);
bool has_seen_own_name(const Visit& visit);

// Where the post shows at once, past the cache, to a program that keeps no cookies.
std::string fresh_post_path(const std::string& board, const PostKey& key);

// A browser's address must not tell whoever it is shared with which post is the sharer's.
Reply redirect_to_post(const Visit& visit, const Board& board, const PostKey& key,
                       std::optional<PhraseKey> notice);

}  // namespace breakroom::web
