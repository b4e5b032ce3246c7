// An act on a post's author fails once the link is erased. Staff who could try that freely would
// see which posts lose their links together, so each attempt counts, and one that fails is logged.
#pragma once

#include <functional>

#include "lib/app/transaction.h"

namespace breakroom::actions {

// Runs `act`, which must check the request before it looks for an author. If that refuses with
// `no_author`, its work is undone, and the attempt alone is committed, to the log of `board`.
void attempt_on_author(Transaction& tx, const Staff& staff, BoardId board,
                       const std::function<void()>& act);

}  // namespace breakroom::actions
