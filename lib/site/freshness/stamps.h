// When each page last changed. Triggers note each write in `changes`, and the refresher turns those
// notes into stamps. docs/architecture.md says why a 304 is never wrong.
#pragma once

#include "lib/forum/posts/key.h"

namespace breakroom::freshness {

// A page's Last-Modified, in seconds since 1970. A page has none from a change until the refresher
// has seen that change. Read in a Tx::Mode::kSnapshot, it is the stamp of exactly what that shows.
using Stamp = std::optional<std::int64_t>;

struct BoardStamp {
  Stamp modified;
  int thread_count = 0;  // In the board's view.
};

BoardStamp board_stamp(db::Tx& tx, BoardId board);
Stamp thread_stamp(db::Tx& tx, const ThreadId& thread);

// A text that each committed change alters, whether or not the refresher has seen it: of a thread,
// or else of a board, or else of all boards.
std::string version_of(db::Tx& tx, std::optional<BoardId> board,
                       std::optional<ThreadNumber> thread);

// Makes a new board's view and stamp.
void start_board(db::Tx& tx, BoardId board);
// Drops them, before the board itself goes.
void end_board(db::Tx& tx, BoardId board);

// For a post that is removed for good, which a trigger cannot tell from pruning.
void note_removal(db::Tx& tx, const ThreadId& thread);

// Outdates all pages if another release rendered them.
void announce_release(db::Tx& tx, const std::string& fingerprint);

// The age of the oldest change that the refresher has not seen.
Seconds refresh_lag(db::Tx& tx);

}  // namespace breakroom::freshness
