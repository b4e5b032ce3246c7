// The table `pinned_replies`: the one reply of a thread that shows again under its first post. The
// view `shown_pinned_replies` has those that show.
#pragma once

#include "lib/forum/posts/lock.h"

namespace breakroom::posts {

struct Pin {
  std::optional<PostNumber> reply;
  bool by_staff = false;  // With no reply, they chose that none is pinned.

  friend bool operator==(const Pin&, const Pin&) = default;
};

// A pin ends with its reply, once that is deleted. Reports alone do not end it.
Pin pin_of(ReadTx& tx, ThreadId thread);

// `post` is any of the thread's. Another reply than before is news to the thread's followers.
void set_pin(WriteTx& tx, const LockedPost& post, const Pin& pin);

}  // namespace breakroom::posts
