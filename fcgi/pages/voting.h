#pragma once

#include "fcgi/guard.h"
#include "lib/actions/voting.h"

namespace breakroom::web {

actions::VoteRequest vote_request(const Form& form);

// As with a vote, the choice is in the body, since a proxy may log the address.
PostId agreed_post(const Form& form);

// In the poll of the path's thread.
bool reader_has_voted(const Visit& visit, const Viewer& viewer, const Board& board);

}  // namespace breakroom::web
