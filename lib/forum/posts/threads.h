// The table `threads`.
#pragma once

#include "lib/forum/boards/boards.h"
#include "lib/forum/posts/key.h"
#include "lib/forum/posts/state.h"

namespace breakroom::posts {

// What decides whether a thread takes a post.
struct ThreadStatus {
  bool locked = false;
  int post_count = 0;
  bool archived = false;
};

// Nothing unless the thread shows, on its board or in the archive.
std::optional<ThreadStatus> find_status(db::Tx& tx, const ThreadId& key);

// A thread with no posts yet.
ThreadNumber open_thread(db::Tx& tx, BoardId board, const std::string& title);

// The place of a thread's next post.
struct Slot {
  PostId key;
  std::optional<std::int64_t> bump;
  ThreadStatus before;
};

// Nothing unless the thread shows. Its row stays locked until the commit, which numbers its posts
// in order.
std::optional<Slot> take_slot(db::Tx& tx, const ThreadId& key, bool sage, int bump_limit);

// Each returns false if it was so already.
bool set_pinned(db::Tx& tx, const ThreadId& key, bool pinned);
bool set_locked(db::Tx& tx, const ThreadId& key, bool locked);
bool set_title(db::Tx& tx, const ThreadId& key, const std::string& title);
// Until it is unlocked.
bool lock_as_duplicate(db::Tx& tx, const ThreadId& key, const ThreadId& original);

// True if `to` is another thread, which shows to all who may read `from`.
bool may_link(db::Tx& tx, const ThreadId& from, const ThreadId& to);
// The opening post of the thread that this one repeats, while all its readers may read that board.
std::optional<PostRef> original_of(db::Tx& tx, const ThreadId& key);

// Keeps others from adding to the board's threads until the commit. Whoever may come to prune takes
// it before locking a thread.
void lock_thread_list(db::Tx& tx, BoardId board);

}  // namespace breakroom::posts
