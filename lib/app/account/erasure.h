// What a member can have the site forget: posts, their links to the account, and the account.
// An author who can no longer read a board can still take a post off it.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/moderation/access/reading.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {

// Deleting and unlinking refuse another's post with `not_found`.
void delete_own_post(const Context& context, const Member& member, const PostRef& post);
void unlink_own_post(const Context& context, const Member& member, const PostRef& post);

// Unlinks the member's waiting posts too.
void unlink_all_posts(const Context& context, const Member& member);

// The account's tokens, seats and unused invites go with it. Refuses the only admin. Slow. If its
// posts are many, they follow in batches: see withdrawals.h. Without `with_posts`, no post's row is
// touched, since the difference from last night's backup would name them all.
void delete_account(const Context& context, const Member& member, const Secret& password,
                    bool with_posts);

// Steps of other actions.

// Erases the links for their author, and retains what the law obliges.
void unlink_posts(WriteTx& tx, const std::vector<PostId>& ids);
void erase_account(WriteTx& tx, AccountId id);

}  // namespace breakroom::actions
