#include "lib/app/account/erasure.h"

#include "lib/app/account/sessions.h"
#include "lib/app/account/withdrawals.h"
#include "lib/app/admin/keys.h"
#include "lib/app/admin/seats.h"
#include "lib/app/posting/pending.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/changes.h"
#include "lib/forum/posts/moves.h"
#include "lib/moderation/access/place.h"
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
}

void erase_of_account(WriteTx& tx, Scope scope, AccountId id) {
  if (!accounts::lock(tx, id)) return;
  const Member member{accounts::load(tx, id)};
  scope == Scope::kAccountAndPosts ? remove_pending_posts(tx, id)
                                   : unlink_pending_posts(tx, member);
  const std::vector<PostId> ids = posts::unlink_all(tx, id);
  after_unlinking(tx, member, ids);
  if (scope == Scope::kAccountAndPosts) withdraw_or_queue(tx, ids);
  if (scope != Scope::kAllLinks) erase_account(tx, id);
}

void carry_out(WriteTx& tx, const Erasure& erasure) {
  if (const auto* id = std::get_if<PostId>(&erasure.target)) {
    erase_of_post(tx, erasure.scope, *id);
  } else {
    erase_of_account(tx, erasure.scope, std::get<AccountId>(erasure.target));
  }
  erasures::record(tx, erasure);
}

void erase_own(const Context& context, const Member& member, Scope scope, const PostRef& post) {
  WriteTx tx(context);
  const PostId id = access::require_place(tx, post).post;
  if (!accounts::lock(tx, member.id()) || posts::author_of(tx, id) != member.id())
    throw not_found();
  carry_out(tx, {scope, id});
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
    carry_out(tx, {Scope::kAllLinks, member.id()});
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
  carry_out(tx, {with_posts ? Scope::kAccountAndPosts : Scope::kAccount, member.id()});
  tx.commit();
}

LiveErasures read_erasures(const Context& live) {
  ReadTx tx(live);
  if (!require_fitting_keys(live.keys, tx))
    throw std::runtime_error("it has never had a member, so it is not the backup's site");
  LiveErasures found{erasures::read_all(tx), posts::earlier_ids(tx)};
  for (const std::string& text : posts::all_pending_ids(tx)) {
    const PendingId id(std::stoll(text));
    found.waiting_posts.emplace(id, posts::find_pending(tx, id).value());
  }
  return found;
}

int repeat_erasures(const Context& context, const LiveErasures& live) {
  {
    // One that has left the queue since may have been withdrawn, or published and then deleted.
    // One that still waits may have had a name edited out.
    WriteTx tx(context);
    for (const std::string& text : posts::all_pending_ids(tx)) {
      const PendingId id(std::stoll(text));
      if (const auto now = live.waiting_posts.find(id); now != live.waiting_posts.end()) {
        const auto pending = posts::LockedPending::lock(tx, id).value();
        posts::Content content = now->second.post.content;
        content.source = posts::requote(content.source, now->second.address, pending.address);
        posts::rewrite_pending(tx, pending, content, now->second.held);
      } else {
        posts::remove_pending(tx, id);
      }
    }
    tx.Tx::commit();  // The restore puts the files in their places afterwards.
  }
  int count = 0;
  for (const Erasure& erasure : live.erasures) {
    WriteTx tx(context);
    // Then it is older than the backup, and must spare what its member has posted since.
    if (erasures::is_recorded(tx, erasure)) continue;
    carry_out(tx, erasure);
    if (const auto* post = std::get_if<PostId>(&erasure.target)) {
      const auto [first, last] = live.earlier_ids.equal_range(post->thread);
      for (auto id = first; id != last; ++id)
        erase_of_post(tx, erasure.scope, {id->second, post->number});
    }
    tx.Tx::commit();
    ++count;
  }
  withdraw_queued_posts(context, [] { return true; });
  return count;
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
