// Posts that are delayed or held for review. Each takes its number and time when it is published.
#pragma once

#include <map>

#include "lib/base/refusal/refusal.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/posts.h"
#include "lib/store/crypto/author_key.h"
#include "lib/store/transaction.h"

namespace breakroom {

namespace posts {

// What waits with a post.
struct Waiting {
  Time due;
  bool held = false;
  std::optional<std::string> client;       // See lib/moderation/retention.
  std::vector<std::string> upload_hashes;  // See lib/forum/filters.
};

struct PendingPost {
  PendingId id;
  NewPost post;
  ThreadAddress address;  // Where it is bound for now. A new thread has the number 0.
  std::string due;        // A time such as 2026-01-31T09:30Z.
  bool is_due = false;
  bool held = false;
  std::optional<std::string> client;
  std::optional<crypto::Tag> author;   // None once they have erased the link.
  std::optional<std::string> failure;  // "rejected", or the name of the refusal that it met.

  bool is_by(const crypto::AuthorKey& key) const { return author && key.has_made(*author); }

  // A delayed post is its author's alone until it is due, held or not.
  bool awaits_review() const { return is_due && held && !failure; }
  bool awaits_publishing() const { return is_due && !held && !failure; }
};

// A pending post whose row is locked until the transaction ends.
class LockedPending : public PendingPost {
 public:
  static std::optional<LockedPending> lock(WriteTx& tx, PendingId id);

 private:
  explicit LockedPending(PendingPost pending) : PendingPost(std::move(pending)) {}
};

// Refuses past 50 for an author.
void require_room_to_wait(ReadTx& tx, const crypto::AuthorKey& key);

// It gets its poster id now, while its author's key is at hand.
PendingId add_pending(WriteTx& tx, const NewPost& post, const Waiting& waiting);

std::optional<PendingPost> find_pending(ReadTx& tx, PendingId id);
std::vector<std::string> upload_hashes_of(ReadTx& tx, PendingId id);

std::vector<PendingPost> pending_of(ReadTx& tx, const crypto::AuthorKey& key);
// These two list the post that has waited longest first.
std::vector<PendingPost> read_pending(ReadTx& tx, const std::vector<PendingId>& ids);
std::vector<PendingId> awaiting_review(ReadTx& tx, const std::vector<BoardId>& boards);
std::map<BoardId, std::int64_t> count_awaiting_review(ReadTx& tx,
                                                      const std::vector<BoardId>& boards);

// The posts that are due, the oldest first.
std::vector<PendingId> awaiting_publishing(ReadTx& tx);

std::vector<PendingId> all_pending_ids(ReadTx& tx);

// The post goes on waiting without its link and the staff's mark, and gets a poster id of its own.
std::vector<ErasedLink> unlink_pending(WriteTx& tx, const LockedPending& pending);

// Nothing says whose seat a waiting post's staff mark came from. So when a seat is removed, all
// such posts on its board, or on any, are held.
void hold_staff_posts(WriteTx& tx, std::optional<BoardId> board);

void hold(WriteTx& tx, const LockedPending& pending);
void rewrite_pending(WriteTx& tx, const LockedPending& pending, const Content& content, bool held);
// A reply's row stays on the board where it was written. This puts it on its thread's board.
void follow_moved_threads(WriteTx& tx, BoardId board);
// Removes the post's edits that are held, or have failed.
void remove_edits_of(WriteTx& tx, const PostId& post);
void postpone(WriteTx& tx, const LockedPending& pending, Time due);
// Without a `refusal`, staff have rejected it or banned its author. The row does not say which,
// since that would tie it to the post of the ban. Only its text stays, if it has an author to copy
// it.
void mark_failed(WriteTx& tx, const LockedPending& pending, std::optional<Code> refusal);
void remove_pending(WriteTx& tx, PendingId id);
// What was due, or failed, over 30 days ago.
std::vector<PendingId> expired_pending(ReadTx& tx);

}  // namespace posts
}  // namespace breakroom
