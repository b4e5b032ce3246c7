// What an open tab has yet to hear of its thread. A thread's round is its stamp, whether or not
// that is current.
#pragma once

#include "lib/forum/posts/key.h"

namespace breakroom::freshness {

inline constexpr int kMostChangedPosts = 100;

struct ThreadChanges {
  std::int64_t stamp = 0;      // From which to ask next. A change can come twice.
  bool is_any = false;         // If only of the thread's title or marks.
  std::vector<PostId> posts;   // New, altered or gone.
  std::vector<PostId> quoted;  // Others, whose backlinks have changed.
};

std::int64_t last_stamp(db::Tx& tx, const ThreadId& thread);

// Nothing if that stamp is forgotten, or too many posts have changed. Needs a Tx::Mode::kSnapshot.
std::optional<ThreadChanges> changes_since(db::Tx& tx, const ThreadId& thread, std::int64_t stamp);

// Forgets those of over five minutes ago.
void expire_thread_changes(db::Tx& tx, const std::vector<BoardId>& boards);

}  // namespace breakroom::freshness
