// What an open tab has yet to hear of its thread.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::freshness {

inline constexpr int kMostChangedPosts = 100;

struct ThreadChanges {
  std::int64_t stamp = 0;      // The tab asks from this stamp next. A change can come twice.
  bool is_any = false;         // A change of the thread's title or marks counts too.
  std::vector<PostId> posts;   // New, altered or gone.
  std::vector<PostId> quoted;  // Others, whose backlinks have changed.
};

// The thread's stamp, whether or not that is current.
std::int64_t last_stamp(ReadTx& tx, BoardId board, ThreadId thread);

// Returns nothing if that stamp is forgotten, or too many posts have changed.
std::optional<ThreadChanges> changes_since(ReadTx& tx, BoardId board, ThreadId thread,
                                           std::int64_t stamp);

// Forgets the changes of over five minutes ago.
void expire_thread_changes(WriteTx& tx, const std::vector<BoardId>& boards);

}  // namespace breakroom::freshness
