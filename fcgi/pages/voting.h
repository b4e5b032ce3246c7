#pragma once

#include "fcgi/guard.h"
#include "lib/actions/voting.h"

namespace breakroom::web {

actions::VoteRequest vote_request(const Form& form);

// The number of the post that the path names, or else the refusal `not_found`.
PostId post_in_path(const Visit& visit);

// In the poll of the path's thread.
bool reader_has_voted(const Visit& visit, const Viewer& viewer, const Board& board);

}  // namespace breakroom::web
