// Removing an author's last 24 hours. It is the one act that links posts, since they leave
// together.

#include "lib/app/acts/post_request.h"
#include "lib/forum/posts/changes.h"
#include "lib/forum/posts/pending.h"
#include "lib/forum/posts/recent.h"
#include "lib/moderation/reports.h"

namespace breakroom::acts {
namespace {

struct ClearAuthor : PostRequest {
  void run(Acting& acting) const {
    access::require_admin(acting.staff);
    WriteTx& tx = acting.tx;
    acting.question.button = "mod.clear_author";
    for (const PostRef& post : posts) acting.lose("ask.clear_author", {}, post);
    const std::vector<BoardId> boards = access::moderated_ids(tx, acting.staff);
    for_each_author(acting, [&](const LockedPost& post, const crypto::Tag& author) {
      const auto same = posts::by_same_author(tx, author);
      if (!same) throw Refusal(Code::kPostTooOld);
      for (const PostId& id :
           posts::those_made_since(tx, same->published, tx.clock.minute() - Days(1))) {
        const auto other = LockedPost::lock(tx, id);
        if (!other || other->state == PostState::kDeleted ||
            std::ranges::count(boards, other->address.board_id) == 0)
          continue;
        std::vector<std::int64_t> takedowns;  // They wait until someone has read them.
        for (const reports::Report& report : reports::reports_of(tx, id, std::nullopt)) {
          if (report.reason == reports::Reason::kTakedown) takedowns.push_back(report.id);
        }
        reports::set_open(tx, *other, takedowns);
        posts::set_state(tx, *other, PostState::kDeleted);
      }
      for (const PendingId id : same->waiting) {
        const auto pending = posts::LockedPending::lock(tx, id);
        if (pending && !pending->failure && std::ranges::count(boards, pending->post.board) > 0)
          posts::mark_failed(tx, *pending, std::nullopt);
      }
      acting.did("act.clear_author", post);  // The log names only the post that led to them.
    });
  }
};

}  // namespace

const Act kClearAuthor{"post.clear_author", run<ClearAuthor>};

}  // namespace breakroom::acts
