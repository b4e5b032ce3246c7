// What becomes of a post that is delayed or held for review. Whenever it is published, its
// text, files and place are checked as a new post's are.
#pragma once

#include "lib/app/consent.h"
#include "lib/app/posting/publishing.h"
#include "lib/forum/posts/pending.h"

namespace breakroom::actions {

// Publishes, holds, postpones or fails the posts that are due, for some seconds at most. Returns
// how many it published. One that meets an error is reported, and stays due.
int publish_due_posts(const Context& context);

// The question quotes the post's text, which is its author's last chance to copy it.
void withdraw_pending_post(const Context& context, const Member& member, PendingId id,
                           const Consent& consent = {});

// Steps of other actions.

// Holds the place that the post is bound for, which may have moved since the post was read.
HeldPlace hold_place_of(WriteTx& tx, posts::LockedPending& pending);

// Returns true if a ban that was given while the post waited covers the board.
bool is_stopped_by_ban(ReadTx& tx, const Board& board, const posts::PendingPost& pending);
void check_files(WriteTx& tx, const Board& board, PendingId id);
Place publish_pending(WriteTx& tx, const HeldPlace& place, const posts::LockedPending& pending);

// Erases the link for its author, and retains what the law obliges.
void unlink_pending_post(WriteTx& tx, const posts::LockedPending& pending);
// Each of the member's waiting posts is checked for them one last time, and goes on waiting with no
// author. One that fails that, or has failed before, is removed.
void unlink_pending_posts(WriteTx& tx, const Member& member);

}  // namespace breakroom::actions
