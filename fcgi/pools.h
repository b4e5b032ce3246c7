// Which pool does what, and what is refused when there is too much to do.
#pragma once

#include "fcgi/call.h"
#include "fcgi/turn.h"

namespace breakroom::web {

// Thrown by a worker that has met work for another pool.
struct HandOver {
  Pool pool;
};

// The other pool runs the request from its start. So a request is handed over only before it has
// written anything. `require_pool` does so only in a page worker, and else the work is done in
// place.
bool may_hand_over(const Call& call);
void require_pool(const Call& call, Pool pool);
Reply hand_over(const Call& call, Pool pool);

// Call this before costly work. It refuses with `busy` if the request has waited so long that its
// pool must be past its capacity, or if nobody waits for the reply.
void refuse_if_late(const Call& call);

// A member's uploads run one at a time, so that they hold no more than two workers: one that works,
// and one with the same form sent again, which waits for the first reply. Any other is refused.
std::vector<Turn> take_upload_turn(const Call& call, AccountId member);

}  // namespace breakroom::web
