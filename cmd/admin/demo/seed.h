#pragma once

#include "lib/moderation/access/board.h"
#include "lib/store/context.h"

namespace breakroom::demo {

// Adds sample threads of `posts` posts each, with markup, quotes and pictures, and no authors.
// Calls `progress` with the count of threads done.
void seed(const Context& context, const Board& board, int threads, int posts,
          void (*progress)(int done, int total));

}  // namespace breakroom::demo
