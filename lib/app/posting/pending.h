// What becomes of a post that is delayed or held for review. Whenever it is published, it is
// checked as a new post is.
#pragma once

#include "lib/app/moderation/bans.h"
#include "lib/forum/posts/pending.h"

namespace breakroom::actions {

// For the timer: publishes, holds, postpones or fails the posts that are due, for some seconds at
// most. Returns how many it published. One that meets an error is reported, and stays due.
int publish_due_posts(const Context& context);

// Staff are never told why a post was held. If its author may no longer post it, they are told only
// that it no longer waits, as if it had been withdrawn.
PostRef approve_held_post(const Context& context, const Staff& staff, PendingId id);
void reject_held_post(const Context& context, const Staff& staff, PendingId id,
                      const std::optional<BanRequest>& ban_request);

void withdraw_pending_post(const Context& context, const Member& member, PendingId id);

// Steps of other actions.

// Each of the member's waiting posts is checked for them one last time, and goes on waiting with no
// author. One that fails that, or has failed before, is removed.
void unlink_pending_posts(Transaction& tx, const Member& member);
void remove_pending_posts(Transaction& tx, AccountId author);
// As posts::mark_failed, and its files go.
void fail_pending(Transaction& tx, PendingId id, std::optional<Code> refusal);

}  // namespace breakroom::actions
