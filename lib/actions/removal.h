// The steps that take a post off its board or put it back, for the actions that share them. The
// post is locked. What is done to an opening post is done to its thread, unless a step says not.
#pragma once

#include "lib/actions/transaction.h"
#include "lib/posts/posts.h"

namespace breakroom::actions {

// Nothing for a post that is gone.
std::optional<posts::LockedPost> lock_post(Transaction& tx, const PostKey& key);

// Comes before several posts are locked, so that the locks are taken in a new thread's order.
void lock_thread_lists(Transaction& tx, const std::vector<PostKey>& keys);

// A thread that comes back prunes its board.
void change_state(Transaction& tx, const PostKey& key, PostState state);

// For good, with each copy of its text.
void purge(Transaction& tx, const PostKey& key);

// The same for its author, but an opening post leaves an empty one behind to hold any replies.
void withdraw(Transaction& tx, const posts::LockedPost& post);

// As posts::prune.
bool prune(Transaction& tx, BoardId board, std::optional<ThreadId> spared);

}  // namespace breakroom::actions
