// The steps that take a post off its board or put it back, for the actions that share them. The
// post is locked. What is done to an opening post is done to its thread, unless a step says not.
#pragma once

#include "lib/app/transaction.h"
#include "lib/forum/posts/posts.h"

namespace breakroom::actions {

// Nothing for a post that is gone.
std::optional<posts::LockedPost> lock_post(Transaction& tx, const PostId& key);

// A thread that comes back prunes its board.
void change_state(Transaction& tx, const PostId& key, PostState state);

// For good, with each copy of its text.
void purge(Transaction& tx, const PostId& key);

// The same for their authors, but an opening post leaves an empty one behind to hold any replies.
// It locks the posts itself, and their links must be erased already. They come last first, so that
// a thread with none but its opener's posts goes whole.
void withdraw_all(Transaction& tx, const std::vector<PostId>& keys);

// As posts::prune. False if the board is still over its cap.
bool prune(Transaction& tx, BoardId board, std::optional<ThreadNumber> spared);

// Asks about the transaction's losses, and by name about the threads that it has pruned.
void ask_before_losses(Transaction& tx, const Consent& consent);

}  // namespace breakroom::actions
