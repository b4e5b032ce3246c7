// Threads' addresses, and moving a thread to another.
#pragma once

#include <map>

#include "lib/forum/boards/boards.h"
#include "lib/forum/posts/lock.h"

namespace breakroom::posts {

std::map<ThreadId, ThreadAddress> addresses_of(ReadTx& tx, const std::vector<ThreadId>& threads);

// Returns true if a thread was opened at that address or moved to it, and has not moved on.
bool was_last_address(ReadTx& tx, BoardId board, ThreadNumber number);
bool has_been_on(ReadTx& tx, ThreadId thread, BoardId board);

// For each thread that has moved, the ids that it may have in a backup of release 0.2.0.
std::multimap<ThreadId, ThreadId> earlier_ids(ReadTx& tx);

// Gives the thread the next number on `board`.
ThreadAddress move_thread(WriteTx& tx, const LockedPost& post, const boards::LockedBoard& board);

// A quote such as >>5#2 names a thread of the board that it stands on. This makes a text that was
// written for one address of a thread say the same at another.
std::string requote(const std::string& source, const ThreadAddress& from, const ThreadAddress& to);
std::vector<PostId> posts_to_requote(ReadTx& tx, ThreadId thread);

}  // namespace breakroom::posts
