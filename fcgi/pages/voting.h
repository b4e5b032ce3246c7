#pragma once

#include "fcgi/guard.h"
#include "lib/app/posting/voting.h"

namespace breakroom::web {

actions::VoteRequest vote_request(const Form& form);

// Reads the post from the body, where a vote is too, since a proxy may log the address.
PostRef agreed_post(const Call& call);

// Asks about the poll of the path's thread.
bool reader_has_voted(const Call& call, const Viewer& viewer);

}  // namespace breakroom::web
