#pragma once

#include "fcgi/guard.h"
#include "lib/app/posting/voting.h"

namespace breakroom::web {

actions::VoteRequest vote_request(const Form& form);

// As with a vote, the choice is in the body, since a proxy may log the address.
PostRef agreed_post(const Call& call);

// In the poll of the path's thread.
bool reader_has_voted(const Call& call, const Viewer& viewer);

}  // namespace breakroom::web
