// Pruning, and the archive that a pruned thread may go to.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::posts {

struct PrunedThread {
  ThreadAddress address;
  std::string title;
  bool is_archived = false;  // A thread that is not archived is erased.
};

struct Pruning {
  std::vector<PrunedThread> threads;
  bool fits = true;  // It fails if the pinned threads and the spared one alone exceed the cap.
};

// Takes the least recently bumped threads past the cap off the board, sparing `spared` and the
// pinned ones. Each goes to the archive if the board has one or the thread is preserved.
Pruning prune(WriteTx& tx, BoardId board, std::optional<ThreadId> spared);

// The archived threads whose time is up: on all boards, or on one.
std::vector<ThreadId> expired_threads(ReadTx& tx, std::optional<BoardId> board = {});
bool has_expired(ReadTx& tx, ThreadId thread);

}  // namespace breakroom::posts
