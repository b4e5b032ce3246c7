// What the post form shares with its JSON twin.
#pragma once

#include "fcgi/visit.h"
#include "lib/actions/posting.h"

namespace breakroom::web {

actions::PostRequest post_request(const Visit& visit);

// Only a form that asks is warned, and once for each wording: whoever takes out one name may have
// left another in.
bool warns_of_own_name(const Form& form);

// For parts/name_check.html: the wording that has been warned of, as a digest, if there is one.
std::string name_seen(const Visit& visit);

// Where the post shows at once, past the cache, to a program that keeps no cookies.
std::string fresh_post_path(const std::string& board, const PostKey& key);

// A browser's address must not tell whoever it is shared with which post is the sharer's.
Reply redirect_to_post(const Visit& visit, const Board& board, const PostKey& key,
                       std::optional<PhraseKey> notice);

}  // namespace breakroom::web
