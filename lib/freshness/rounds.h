// What an open tab has yet to hear of its thread. A thread's round is its stamp, whether or not
// that is current.
#pragma once

#include "lib/posts/key.h"

namespace breakroom::freshness {

inline constexpr int kMostChangedPosts = 100;

struct ThreadChanges {
  std::int64_t round = 0;       // From which to ask next. A change can come twice.
  bool is_any = false;          // If only of the thread's title or marks.
  std::vector<PostKey> posts;   // New, altered or gone.
  std::vector<PostKey> quoted;  // Others, whose backlinks have changed.
};

std::int64_t round_of(db::Tx& tx, const ThreadKey& thread);

// Nothing if that round is forgotten, or too many posts have changed. Needs a Tx::Mode::kSnapshot.
std::optional<ThreadChanges> changes_since(db::Tx& tx, const ThreadKey& thread, std::int64_t round);

// Forgets those of over five minutes ago.
void expire_rounds(db::Tx& tx, const std::vector<BoardId>& boards);

}  // namespace breakroom::freshness
