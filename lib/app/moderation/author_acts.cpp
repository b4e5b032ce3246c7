// The acts on a post's author.
#include "lib/app/moderation/post_action.h"
#include "lib/app/posting/pending.h"
#include "lib/forum/posts/authorships.h"

namespace breakroom::actions {
namespace {

AccountId require_author(const Target& target) {
  const auto author = posts::author_of(target.tx.context, target.tx, target.post.key);
  if (!author) throw Refusal(Code::kNoAuthor);
  return *author;
}

sanctions::Offence offence_of(const Target& target) {
  return {target.board.id, target.post.key, target.post.source};
}

}  // namespace

bool warn_author(const Target& target) {
  const auto terms = warning_terms(target.tx.context, target.request.ban.reason);
  sanctions::add(target.tx.context, target.tx, require_author(target), offence_of(target), terms);
  return true;
}

bool ban_author(const Target& target) {
  // A faulty request is refused first, so that its answer does not tell if the post is linked.
  ban_terms(target.tx.context, target.staff, target.request.ban);
  return ban(target.tx, target.staff, require_author(target), offence_of(target),
             target.request.ban);
}

bool unban_author(const Target& target) {
  return lift_bans_for(target.tx, target.staff, target.post.key) > 0;
}

// Nobody takes back a warning of their own account.
bool unwarn_author(const Target& target) {
  const auto given = sanctions::given_for(target.tx, {target.post.key}, target.tx.now());
  const auto newest =
      std::ranges::find(given, sanctions::Kind::kWarning, &sanctions::Sanction::kind);
  if (newest == given.end()) return false;
  access::require_reviewer(target.tx.context, target.tx, target.staff, *newest);
  sanctions::remove(target.tx, newest->id);
  return true;
}

bool delete_and_ban(const Target& target) {
  const bool banned = ban_author(target);
  if (!delete_post(target)) return banned;
  target.tx.log(target.staff, Act::kDelete, target.post.key);
  return true;
}

bool restore_and_unban(const Target& target) {
  const bool lifted = unban_author(target);
  if (!restore_post(target)) return lifted;
  target.tx.log(target.staff, Act::kRestore, target.post.key);
  return true;
}

// The one act that links posts: they leave together. The log names only the post that led to them.
bool clear_author(const Target& target) {
  const auto& [tx, staff, request, board, post] = target;
  access::require_admin(staff);
  const AccountId author = require_author(target);
  const std::vector<BoardId> boards = access::moderated_ids(tx, staff);
  const Time since = tx.context.clock.minute() - Days(1);
  for (const PostId& key : posts::posts_since(tx.context, tx, author, boards, since)) {
    if (const auto other = lock_post(tx, key))
      delete_post({tx, staff, request, access::require_board(tx, key.board), *other});
  }
  for (const posts::PendingPost& pending : posts::pending_of(tx.context, tx, author)) {
    if (!pending.failure && std::ranges::count(boards, pending.post.board) > 0)
      fail_pending(tx, pending.id, std::nullopt);
  }
  return true;
}

}  // namespace breakroom::actions
