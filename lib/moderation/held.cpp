#include "lib/moderation/held.h"

#include "lib/moderation/log.h"
#include "lib/posting/pending.h"
#include "lib/refusal/refusal.h"

namespace breakroom::moderation {
namespace {

posting::Pending lock_held(db::Tx& tx, const Staff& staff, std::int64_t id) {
  auto post = posting::lock_pending(tx, id);
  if (!post || !posting::awaits_review(tx, id)) {
    throw Refusal(Refusal::Kind::kConflict, "no_longer_pending");
  }
  require_moderated(tx, staff, post->board_id);
  return std::move(*post);
}

}  // namespace

void approve_held(db::Tx& tx, const Staff& staff, std::int64_t id) {
  const int board_id = lock_held(tx, staff, id).board_id;
  posting::release_pending(tx, id);
  record(tx, staff, "approve", {board_id});
}

void reject_held(const Site& site, db::Tx& tx, const Staff& staff, std::int64_t id,
                 const std::optional<Sentence>& sentence) {
  const posting::Pending post = lock_held(tx, staff, id);
  posting::fail_pending(tx, id, "rejected");
  record(tx, staff, "reject", {post.board_id});
  if (sentence)
    sanction(site, tx, staff, post.author.account_id, {post.board_id}, post.content.source,
             *sentence);
}

}  // namespace breakroom::moderation
