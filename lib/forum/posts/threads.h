// The table `threads`.
#pragma once

#include <map>

#include "lib/forum/boards/boards.h"
#include "lib/forum/posts/lock.h"
#include "lib/forum/posts/state.h"

namespace breakroom::posts {

// What decides whether a thread takes a post.
struct ThreadStatus {
  bool locked = false;
  int post_count = 0;
  bool archived = false;
};

// Gives nothing unless the thread shows, on its board or in the archive.
std::optional<ThreadStatus> find_status(ReadTx& tx, ThreadId thread);

// The thread has no posts yet.
std::pair<ThreadId, ThreadNumber> open_thread(WriteTx& tx, BoardId board, const std::string& title);

// The place of a thread's next post.
struct Slot {
  PostId post;
  std::optional<std::int64_t> bump;
  ThreadStatus before;
};

// Gives nothing unless the thread shows. Its row stays locked until the commit, which numbers its
// posts in order.
std::optional<Slot> take_slot(WriteTx& tx, ThreadId thread, bool sage, int bump_limit);
// No later post of a thread takes a number up to the given one.
void skip_post_numbers(WriteTx& tx, const std::map<ThreadId, int>& last_posts);

// What staff set on a thread.
struct Marks {
  bool pinned = false;
  bool preserved = false;  // It never leaves the archive.
  bool locked = false;
  std::optional<ThreadId> original;  // The thread that this locked one repeats.
};

Marks marks_of(ReadTx& tx, ThreadId thread);
void set_marks(WriteTx& tx, const LockedPost& post, const Marks& marks);

// Returns true if `to` is another thread, which shows to all who may read `from`.
bool may_link(ReadTx& tx, ThreadId from, ThreadId to);
// The thread that this one repeats, while all its readers may read that board.
std::optional<ThreadAddress> original_of(ReadTx& tx, ThreadId thread);

}  // namespace breakroom::posts
