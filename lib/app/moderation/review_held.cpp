// Publishing or rejecting a held post. Staff are never told why it was held.

#include "lib/app/acts/post_request.h"
#include "lib/app/moderation/steps.h"
#include "lib/app/posting/pending.h"

namespace breakroom::acts {
namespace {

struct HeldRequest : Request {
  PendingId id = fields.id<PendingId>();

  std::pair<posts::LockedPending, HeldPlace> lock(Acting& acting) const {
    auto pending = posts::LockedPending::lock(acting.tx, id);
    if (!pending || !pending->awaits_review()) throw Refusal(Code::kNoLongerPending);
    const HeldPlace place = actions::hold_place_of(acting.tx, *pending);
    access::require_moderator(acting.staff, place.board);
    return {*pending, place};
  }
};

struct Approve : HeldRequest {
  void run(Acting& acting) const {
    WriteTx& tx = acting.tx;
    const auto [pending, place] = lock(acting);
    actions::check_place(tx, place.board, pending.post);
    actions::check_text(tx, place.board, pending.post.content);
    actions::check_files(tx, place.board, id);
    if (actions::is_stopped_by_ban(tx, place.board, pending)) {
      // Staff are told only that it no longer waits, as if it had been withdrawn.
      posts::mark_failed(tx, pending, std::nullopt);
      tx.commit();
      throw Refusal(Code::kNoLongerPending);
    }
    const Place published = actions::publish_pending(tx, place, pending);
    acting.log("act.approve", {place.board.id});
    acting.say(
        pending.post.edited ? PhraseKey("receipt.edit_published") : PhraseKey("receipt.published"),
        {}, published.ref());
    if (!pending.post.edited) undo_by_deleting(acting, published.post);
  }
};

struct Reject : HeldRequest {
  std::optional<sanctions::Terms> terms =
      fields.text("act") == "ban" ? std::optional(ban_terms(fields)) : std::nullopt;

  void run(Acting& acting) const {
    if (terms) access::require_reach(acting.staff, terms->site_wide);
    const auto locked = lock(acting);
    const posts::LockedPending& pending = locked.first;
    const Place& place = locked.second;
    const bool is_edit = pending.post.edited.has_value();
    acting.question.button = terms ? PhraseKey("queue.reject_and_ban") : PhraseKey("queue.reject");
    acting.lose(is_edit ? PhraseKey("ask.reject_edit") : PhraseKey("ask.reject"));
    acting.say(is_edit ? PhraseKey("receipt.edit_rejected") : PhraseKey("receipt.rejected"));
    const auto reject = [&] {
      posts::mark_failed(acting.tx, pending, std::nullopt);
      acting.log("act.reject", {place.board.id});
    };
    if (!terms) return reject();
    attempt_on_author(acting, place.board.id, [&] {
      if (!pending.author) throw Refusal(Code::kNoAuthor);
      reject();
      ban(acting, *pending.author,
          {place.address(), is_edit ? std::optional(place.post) : std::nullopt, id}, *terms);
    });
  }
};

}  // namespace

const Act kApprove{"held.approve", run<Approve>};
const Act kReject{"held.reject", run<Reject>};
const Act kRejectAndBan{"held.ban", run<Reject>};

}  // namespace breakroom::acts
