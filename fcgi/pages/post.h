// What the post form shares with its JSON twin.
#pragma once

#include "fcgi/view/page.h"
#include "lib/app/posting/posting.h"

namespace breakroom::web {

actions::PostRequest post_request(const Call& call);

// The fields of parts/check.html, and what the check found, for a post and for an edit.
actions::PostCheck post_check(const Form& form);
void fill_findings(const Call& call, Page& page);

// Takes the findings that the field `remove` names out of the form itself, so that they are gone
// too if it comes back.
void remove_findings(Form& form);

// Where the post shows at once, past the cache, to a program that stores no cookies.
std::string fresh_post_path(const PostRef& post);

// A browser's address must not tell whoever it is shared with which post is the sharer's.
Reply redirect_to_post(const Call& call, const PostRef& post,
                       std::optional<PhraseKey> notice = std::nullopt);

}  // namespace breakroom::web
