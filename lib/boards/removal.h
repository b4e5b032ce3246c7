// Takes posts off their board. What is done to an opening post is done to its thread, unless a
// function says otherwise. Call media::settle_after_commit for any of these.
#pragma once

#include "lib/boards/board.h"

namespace breakroom::boards {

// Locks the post's thread and returns how the post is hidden: "", "reported" or "deleted".
// Refuses with `not_found`.
std::string lock_post(db::Tx& tx, const PostKey& key);

// Hides a post for a reason, or shows it again with "". Its bump goes and comes back with it.
void set_hidden(db::Tx& tx, const PostKey& key, const std::string& reason);

// For good.
void purge_post(db::Tx& tx, const PostKey& key);

// For good, but an opening post that has replies leaves an empty post behind to hold them.
void withdraw_post(db::Tx& tx, const PostKey& key);

// Removes the least recently bumped threads past the cap, sparing `spared` and the pinned ones.
// Returns false if those alone exceed it. The caller holds Lock::kNewThread.
bool prune(db::Tx& tx, int board_id, int spared);

}  // namespace breakroom::boards
