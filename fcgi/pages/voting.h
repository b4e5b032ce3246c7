#pragma once

#include "fcgi/guard.h"
#include "lib/app/posting/voting.h"

namespace breakroom::web {

actions::VoteRequest vote_request(const Form& form);

// As with a vote, the choice is in the body, since a proxy may log the address.
PostNumber agreed_post(const Form& form);

// In the poll of the path's thread.
bool reader_has_voted(const Call& call, const Viewer& viewer, const Board& board);

}  // namespace breakroom::web
