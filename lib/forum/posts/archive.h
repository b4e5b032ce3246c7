// Pruning, and the archive that a pruned thread may go to.
#pragma once

#include "lib/forum/posts/key.h"

namespace breakroom::posts {

struct PrunedThread {
  ThreadNumber id;
  std::string title;
  bool is_archived = false;  // Or else erased.
};

struct Pruning {
  std::vector<PrunedThread> threads;
  bool fits = true;  // False if the pinned threads and the spared one alone exceed the cap.
};

// Takes the least recently bumped threads past the cap off the board, sparing `spared` and the
// pinned ones. Each goes to the archive if the board has one or the thread is kept.
Pruning prune(db::Tx& tx, BoardId board, std::optional<ThreadNumber> spared, Date today);

// False if it was so already.
bool set_preserved(db::Tx& tx, const ThreadId& key, bool kept);

// The archived threads whose time is up: on all boards, or on one.
std::vector<ThreadId> expired_threads(db::Tx& tx, Date today, std::optional<BoardId> board = {});
bool has_expired(db::Tx& tx, const ThreadId& key, Date today);

}  // namespace breakroom::posts
