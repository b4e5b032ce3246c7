#include "lib/app/account/erasure.h"

#include "lib/app/account/sessions.h"
#include "lib/app/account/withdrawals.h"
#include "lib/app/admin/keys.h"
#include "lib/app/admin/seats.h"
#include "lib/app/moderation/removal.h"
#include "lib/app/posting/pending.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/moves.h"
#include "lib/moderation/reports.h"
#include "lib/moderation/retention.h"
#include "lib/people/accounts/invites.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/people/flash.h"
#include "lib/store/links.h"

namespace breakroom::actions {
namespace {

using erasures::Erasure;
using erasures::Scope;

void after_unlinking(Transaction& tx, const Member& author, const std::vector<PostId>& keys) {
  retention::retain_authorships(tx.context, tx, author.account.mailbox, keys);
  flash::erase_texts_of(tx.context, tx, author.id());
}

void erase_of_post(Transaction& tx, Scope scope, const PostId& key) {
  if (const auto author = posts::author_of(tx.context, tx, key)) {
    posts::unlink(tx.context, tx, key);
    posts::remove_edits_of(tx, key);  // Their links would still lead to the post.
    after_unlinking(tx, {accounts::load(tx.context, tx, *author)}, {key});
  }
  if (scope == Scope::kPost) withdraw_all(tx, {key});
}

void erase_of_account(Transaction& tx, Scope scope, AccountId id) {
  if (!accounts::lock(tx, id)) return;
  const Member member{accounts::load(tx.context, tx, id)};
  scope == Scope::kAccountAndPosts ? remove_pending_posts(tx, id)
                                   : unlink_pending_posts(tx, member);
  const std::vector<PostId> keys = posts::unlink_all(tx.context, tx, id);
  after_unlinking(tx, member, keys);
  if (scope == Scope::kAccountAndPosts) withdraw_or_queue(tx, keys);
  if (scope != Scope::kAllLinks) erase_account(tx, id);
}

void carry_out(Transaction& tx, const Erasure& erasure) {
  if (const auto* key = std::get_if<PostId>(&erasure.target)) {
    erase_of_post(tx, erasure.scope, *key);
  } else {
    erase_of_account(tx, erasure.scope, std::get<AccountId>(erasure.target));
  }
  erasures::record(tx.context, tx, erasure);
}

void erase_own(const Context& context, const Member& member, Scope scope, const PostRef& post) {
  Transaction tx(context);
  const PostId key{access::require_board(tx, post.board).id, post.thread, post.post};
  // The post's lock keeps its thread from moving between the link's erasure and its own.
  if (!accounts::lock(tx, member.id()) || !lock_post(tx, key) ||
      posts::author_of(context, tx, key) != member.id()) {
    throw not_found();
  }
  carry_out(tx, {scope, key});
  // A backup from before a move has the post in its old place.
  for (const auto& [board, thread] : posts::former_keys(tx, key.thread_key()))
    erasures::record(context, tx, {scope, PostId{board, thread, key.post}});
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
  Transaction tx(context);
  // Only what erases a post's link is recorded.
  if (posts::has_posted(context, tx, member.id())) {
    carry_out(tx, {Scope::kAllLinks, member.id()});
  } else {
    flash::erase_texts_of(context, tx, member.id());
  }
  tx.commit();
}

void delete_account(const Context& context, const Member& member, const Secret& password,
                    bool with_posts) {
  confirm_password(context, member, password);
  Transaction tx(context);
  require_another_admin(tx, staff::seats_of(tx, member.id()));
  carry_out(tx, {with_posts ? Scope::kAccountAndPosts : Scope::kAccount, member.id()});
  tx.commit();
}

LiveErasures read_erasures(const Context& live) {
  db::Tx tx(live.db, db::Tx::Mode::kSnapshot);
  if (!require_fitting_keys(live.keys, tx))
    throw std::runtime_error("it has never had a member, so it is not the backup's site");
  LiveErasures found{erasures::read_all(live, tx)};
  for (const std::string& text : posts::all_pending_ids(tx)) {
    const PendingId id(std::stoll(text));
    found.waiting_posts.emplace(id, posts::find_pending(live, tx, id).value());
  }
  return found;
}

int repeat_erasures(const Context& context, const LiveErasures& live) {
  {
    // One that has left the queue since may have been withdrawn, or published and then deleted.
    // One that still waits may have had a name edited out.
    Transaction tx(context);
    for (const std::string& text : posts::all_pending_ids(tx)) {
      const PendingId id(std::stoll(text));
      if (const auto now = live.waiting_posts.find(id); now != live.waiting_posts.end()) {
        posts::rewrite_pending(tx, id, now->second.post.content, now->second.held);
      } else {
        posts::remove_pending(tx, id);
      }
    }
    tx.commit();
  }
  int count = 0;
  for (const Erasure& erasure : live.erasures) {
    Transaction tx(context);
    // Then it is older than the backup, and must spare what its member has posted since.
    if (erasures::is_recorded(context, tx, erasure)) continue;
    carry_out(tx, erasure);
    tx.db::Tx::commit();  // The restore puts the files in their places afterwards.
    ++count;
  }
  withdraw_queued_posts(context, [] { return true; });
  return count;
}

void erase_account(Transaction& tx, AccountId id) {
  const Context& context = tx.context;
  remove_seats(tx, staff::seats_of(tx, id));
  accounts::revoke_all_tokens(context, tx, id);
  accounts::revoke_invites_of(context, tx, id);
  remove_pending_posts(tx, id);
  reports::remove_those_by(context, tx, id);
  flash::erase_texts_of(context, tx, id);
  links::clear_account(context, tx, id.value());
  if (const auto mailbox = accounts::remove(tx, id)) release_mailbox(tx, *mailbox);
}

void release_mailbox(Transaction& tx, MailboxId id) {
  accounts::release_mailbox(tx.context, tx, id);
  erase_if_released(tx, id);
}

void erase_if_released(Transaction& tx, MailboxId id) {
  const Context& context = tx.context;
  if (accounts::lock_released_mailboxes(tx, id, tx.now()).empty() ||
      retention::needs_mailbox(context, tx, id)) {
    return;
  }
  sanctions::names_mailbox(context, tx, id) ? accounts::erase_address(tx, id)
                                            : accounts::remove_mailbox(tx, id);
}

}  // namespace breakroom::actions
