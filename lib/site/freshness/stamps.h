// When each page last changed. Triggers note each write in `changes`, and the refresher turns those
// notes into stamps. docs/architecture.md says why a 304 is never wrong.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::freshness {

// A page's Last-Modified, in seconds since 1970. A page has none from a change until the refresher
// has seen that change. Read in one snapshot with the page, it is the stamp of exactly what that
// shows.
using Stamp = std::optional<std::int64_t>;

struct BoardStamp {
  Stamp modified;
  int thread_count = 0;  // Counts the threads in the board's view.
};

BoardStamp board_stamp(ReadTx& tx, BoardId board);
Stamp thread_stamp(ReadTx& tx, BoardId board, ThreadNumber thread);

// A text that each committed change alters, whether or not the refresher has seen it: of a thread,
// or else of a board, or else of all boards.
std::string version_of(ReadTx& tx, std::optional<BoardId> board,
                       std::optional<ThreadNumber> thread);

// Makes a new board's view and stamp.
void start_board(WriteTx& tx, BoardId board);
// Drops a board's view and stamp, before the board itself goes.
void end_board(WriteTx& tx, BoardId board);

// Outdates all pages if another release rendered them.
void announce_release(const Context& context, const std::string& fingerprint);

// The age of the oldest change that the refresher has not seen.
Seconds refresh_lag(ReadTx& tx);

}  // namespace breakroom::freshness
