// What a member can have the site forget: posts, their links to the account, and the account.
// An author who can no longer read a board can still take a post off it.
#pragma once

#include "lib/actions/transaction.h"

namespace breakroom::actions {

// Both refuse another's post with `not_found`.
void delete_own_post(const Context& context, const Member& member, const PostRef& post);
void unlink_own_post(const Context& context, const Member& member, const PostRef& post);

// Of those that wait too.
void unlink_all_posts(const Context& context, const Member& member);

// Its tokens, seats and unused invites go with it. Refuses the only admin. Slow.
void delete_account(const Context& context, const Member& member, const Secret& password,
                    bool with_posts);

// Steps of other actions.
void erase_account(Transaction& tx, AccountId id);
// Erases each address that no account has and the law does not need. A mailbox that a ban names
// keeps its keyed hash, and nothing else, until the ban is forgotten.
void erase_released_mailboxes(Transaction& tx);

}  // namespace breakroom::actions
