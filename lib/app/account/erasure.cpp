#include "lib/app/account/erasure.h"

#include "lib/app/account/sessions.h"
#include "lib/app/account/withdrawals.h"
#include "lib/app/admin/seats.h"
#include "lib/app/posting/pending.h"
#include "lib/forum/erasures.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/changes.h"
#include "lib/moderation/access/place.h"
#include "lib/moderation/reports.h"
#include "lib/moderation/retention.h"
#include "lib/people/accounts/invites.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/people/flash.h"
#include "lib/store/links.h"

namespace breakroom::actions {
namespace {

enum class Scope { kPost, kLink, kAllLinks, kAccount, kAccountAndPosts };

void after_unlinking(WriteTx& tx, const Member& author, const std::vector<PostId>& ids) {
  retention::retain_authorships(tx, author.account.mailbox, ids);
  flash::erase_texts_of(tx, author.id());
}

void erase_of_post(WriteTx& tx, Scope scope, const PostId& id) {
  if (const auto author = posts::author_of(tx, id)) {
    posts::unlink(tx, id);
    posts::remove_edits_of(tx, id);  // Their links would still lead to the post.
    after_unlinking(tx, {accounts::load(tx, *author)}, {id});
  }
  if (scope == Scope::kPost) posts::withdraw_all(tx, {id});
  scope == Scope::kPost ? erasures::record_withdrawn(tx, {id}) : erasures::record_unlinked(tx, {id});
}

void erase_of_account(WriteTx& tx, Scope scope, AccountId id) {
  if (!accounts::lock(tx, id)) return;
  const Member member{accounts::load(tx, id)};
  scope == Scope::kAccountAndPosts ? remove_pending_posts(tx, id)
                                   : unlink_pending_posts(tx, member);
  const std::vector<PostId> ids = posts::unlink_all(tx, id);
  after_unlinking(tx, member, ids);
  if (scope == Scope::kAllLinks) return erasures::record_unlinked(tx, ids);
  if (scope == Scope::kAccountAndPosts) {
    withdraw_or_queue(tx, ids);
    erasures::record_withdrawn(tx, ids);
  }
  erase_account(tx, id);
  erasures::record_account(tx, id);
}

void erase_own(const Context& context, const Member& member, Scope scope, const PostRef& post) {
  WriteTx tx(context);
  const PostId id = access::require_place(tx, post).post;
  if (!accounts::lock(tx, member.id()) || posts::author_of(tx, id) != member.id())
    throw not_found();
  erase_of_post(tx, scope, id);
  tx.commit();
}

}  // namespace

void delete_own_post(const Context& context, const Member& member, const PostRef& post) {
  erase_own(context, member, Scope::kPost, post);
}

void unlink_own_post(const Context& context, const Member& member, const PostRef& post) {
  erase_own(context, member, Scope::kLink, post);
}

void unlink_all_posts(const Context& context, const Member& member) {
  WriteTx tx(context);
  // Only what erases a post's link is recorded.
  if (posts::has_posted(tx, member.id())) {
    erase_of_account(tx, Scope::kAllLinks, member.id());
  } else {
    flash::erase_texts_of(tx, member.id());
  }
  tx.commit();
}

void delete_account(const Context& context, const Member& member, const Secret& password,
                    bool with_posts) {
  confirm_password(context, member, password);
  WriteTx tx(context);
  require_another_admin(tx, staff::seats_of(tx, member.id()));
  erase_of_account(tx, with_posts ? Scope::kAccountAndPosts : Scope::kAccount, member.id());
  tx.commit();
}

void erase_account(WriteTx& tx, AccountId id) {
  remove_seats(tx, staff::seats_of(tx, id));
  accounts::revoke_all_tokens(tx, id);
  accounts::revoke_invites_of(tx, id);
  remove_pending_posts(tx, id);
  reports::remove_those_by(tx, id);
  flash::erase_texts_of(tx, id);
  links::clear_account(tx, id.value());
  if (const auto mailbox = accounts::remove(tx, id)) release_mailbox(tx, *mailbox);
}

void release_mailbox(WriteTx& tx, MailboxId id) {
  accounts::release_mailbox(tx, id);
  erase_if_released(tx, id);
}

void erase_if_released(WriteTx& tx, MailboxId id) {
  if (accounts::lock_released_mailboxes(tx, id, tx.clock.now()).empty() ||
      retention::needs_mailbox(tx, id)) {
    return;
  }
  sanctions::names_mailbox(tx, id) ? accounts::erase_address(tx, id)
                                   : accounts::remove_mailbox(tx, id);
}

}  // namespace breakroom::actions
