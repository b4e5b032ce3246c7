#pragma once

#include "lib/access/reading.h"

namespace breakroom::actions {

// Options count from 1. Refuses a second vote, and an account that is newer than the poll.
void vote(const Context& context, const Member& member, const Board& board, ThreadId thread,
          std::string_view option);

}  // namespace breakroom::actions
