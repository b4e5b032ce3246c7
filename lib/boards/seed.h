#pragma once

#include "lib/boards/board.h"
#include "lib/config/config.h"

namespace breakroom::boards {

// Adds made-up threads of `posts` posts each, with markup, quotes and pictures, and no authors.
// Calls `progress` with the count of threads done.
void seed(const Config& config, db::Connection& connection, const Board& board, int threads,
          int posts, void (*progress)(int done, int total));

}  // namespace breakroom::boards
