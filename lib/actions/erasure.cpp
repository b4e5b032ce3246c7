#include "lib/actions/erasure.h"

#include "lib/accounts/invites.h"
#include "lib/accounts/mailboxes.h"
#include "lib/actions/pending.h"
#include "lib/actions/removal.h"
#include "lib/actions/seats.h"
#include "lib/actions/sessions.h"
#include "lib/answers/answers.h"
#include "lib/posts/authorships.h"
#include "lib/retention/retention.h"

namespace breakroom::actions {
namespace {

std::vector<PostKey> unlink(Transaction& tx, const Member& member,
                            const std::optional<PostKey>& only) {
  std::vector<PostKey> keys = posts::unlink(tx, member.id(), only);
  retention::keep_authorships(tx.context, tx, member.account.mailbox, keys);
  answers::erase_texts_of(tx.context, tx, member.id());
  return keys;
}

std::vector<PostKey> unlink_one(Transaction& tx, const Member& member, const PostRef& post) {
  const PostKey key{access::require_board(tx, post.board).id, post.thread, post.post};
  std::vector<PostKey> keys = unlink(tx, member, key);
  if (keys.empty()) throw not_found();
  return keys;
}

// They come last first, so that a thread with none but its opener's posts goes whole.
void withdraw_all(Transaction& tx, const std::vector<PostKey>& keys) {
  for (const PostKey& key : keys) {
    if (const auto post = lock_post(tx, key)) withdraw(tx, *post);
  }
}

}  // namespace

void delete_own_post(const Context& context, const Member& member, const PostRef& post) {
  Transaction tx(context);
  withdraw_all(tx, unlink_one(tx, member, post));
  tx.commit();
}

void unlink_own_post(const Context& context, const Member& member, const PostRef& post) {
  Transaction tx(context);
  unlink_one(tx, member, post);
  tx.commit();
}

void unlink_all_posts(const Context& context, const Member& member) {
  Transaction tx(context);
  unlink_pending_posts(tx, member);
  unlink(tx, member, std::nullopt);
  tx.commit();
}

void delete_account(const Context& context, const Member& member, const Secret& password,
                    bool with_posts) {
  confirm_password(context, member, password);
  Transaction tx(context);
  require_another_admin(tx, staff::seats_of(tx, member.id()));
  if (!with_posts) unlink_pending_posts(tx, member);  // Or else they go with the account.
  const std::vector<PostKey> keys = unlink(tx, member, std::nullopt);
  if (with_posts) withdraw_all(tx, keys);
  erase_account(tx, member.id());
  erase_released_mailboxes(tx);
  tx.commit();
}

void erase_account(Transaction& tx, AccountId id) {
  remove_seats(tx, staff::seats_of(tx, id));
  accounts::revoke_all_tokens(tx.context, tx, id);
  accounts::revoke_invites_of(tx, id);
  if (const auto mailbox = accounts::remove(tx, id))
    accounts::release_mailbox(tx.context, tx, *mailbox);
  tx.sync_files_after_commit();
}

void erase_released_mailboxes(Transaction& tx) {
  for (const MailboxId id : accounts::lock_released_mailboxes(tx, tx.now())) {
    if (retention::needs_mailbox(tx, id) || posts::pending_keeps_mailbox(tx, id)) continue;
    sanctions::names_mailbox(tx, id) ? accounts::erase_address(tx, id)
                                     : accounts::remove_mailbox(tx, id);
  }
}

}  // namespace breakroom::actions
