#include "lib/app/account/erasure.h"

#include "lib/app/account/sessions.h"
#include "lib/app/account/withdrawals.h"
#include "lib/app/admin/seats.h"
#include "lib/app/posting/pending.h"
#include "lib/forum/erasures.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/changes.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/moderation/access/place.h"
#include "lib/moderation/retention.h"
#include "lib/people/accounts/invites.h"
#include "lib/people/accounts/mailboxes.h"

namespace breakroom::actions {
namespace {

void fail_replies_as_opener(WriteTx& tx, const Member& member, ThreadId thread) {
  for (const posts::PendingPost& listed : posts::pending_of(tx, member.key)) {
    if (listed.post.thread != thread || !listed.post.content.by_opener) continue;
    const auto pending = posts::LockedPending::lock(tx, listed.id);
    if (pending && !pending->failure) posts::mark_failed(tx, *pending, Code::kNotTheOpener);
  }
}

PostId unlink_one(WriteTx& tx, const Member& member, const PostRef& post) {
  const PostId id = access::require_place(tx, post).post;
  if (!accounts::lock(tx, member.id()) || !posts::is_written_by(tx, id, member.key))
    throw not_found();
  unlink_posts(tx, {id});
  // These would still lead to the post.
  posts::remove_edits_of(tx, id);
  if (id.opens_thread()) fail_replies_as_opener(tx, member, id.thread);
  return id;
}

void withdraw_all_posts(WriteTx& tx, const Member& member) {
  for (const posts::PendingPost& pending : posts::pending_of(tx, member.key))
    posts::remove_pending(tx, pending.id);
  std::vector<PostId> ids = posts::ids_of_posts(tx, member.key);
  std::ranges::sort(ids, std::greater());
  unlink_posts(tx, ids);
  withdraw_or_queue(tx, ids);
  erasures::record_withdrawn(tx, ids);
}

}  // namespace

void delete_own_post(const Context& context, const Member& member, const PostRef& post) {
  WriteTx tx(context);
  const PostId id = unlink_one(tx, member, post);
  posts::withdraw_all(tx, {id});
  erasures::record_withdrawn(tx, {id});
  tx.commit();
}

void unlink_own_post(const Context& context, const Member& member, const PostRef& post) {
  WriteTx tx(context);
  erasures::record_unlinked(tx, {unlink_one(tx, member, post)});
  tx.commit();
}

void unlink_all_posts(const Context& context, const Member& member) {
  WriteTx tx(context);
  if (!accounts::lock(tx, member.id())) return;
  unlink_pending_posts(tx, member);
  const std::vector<PostId> ids = posts::ids_of_posts(tx, member.key);
  unlink_posts(tx, ids);
  erasures::record_unlinked(tx, ids);
  tx.commit();
}

void delete_account(const Context& context, const Member& member, const Secret& password,
                    bool with_posts) {
  confirm_password(context, member, password);
  WriteTx tx(context);
  require_another_admin(tx, staff::seats_of(tx, member.id()));
  if (!accounts::lock(tx, member.id())) return;
  if (with_posts) withdraw_all_posts(tx, member);
  erase_account(tx, member.id());
  erasures::record_account(tx, member.id());
  tx.commit();
}

void unlink_posts(WriteTx& tx, const std::vector<PostId>& ids) {
  retention::retain_links(tx, posts::unlink(tx, ids), retention::Ending::kByAuthor);
}

void erase_account(WriteTx& tx, AccountId id) {
  remove_seats(tx, staff::seats_of(tx, id));
  accounts::revoke_all_tokens(tx, id);
  accounts::revoke_invites_of(tx, id);
  if (const auto mailbox = accounts::remove(tx, id))
    accounts::release_mailbox(tx, *mailbox, retention::retain_account(tx, id, *mailbox));
}

}  // namespace breakroom::actions
