// Posts that are delayed or held for review. Each takes its number and time when it is published.
#pragma once

#include "lib/base/refusal/refusal.h"
#include "lib/forum/posts/posts.h"
#include "lib/store/context.h"

namespace breakroom {

using PendingId = db::Id<struct PendingTag, std::int64_t>;

namespace posts {

// What waits with a post.
struct Waiting {
  Time due;
  bool held = false;
  std::optional<crypto::Sealed> client;    // See lib/moderation/retention.
  std::vector<std::string> upload_hashes;  // See lib/forum/filters.
};

struct PendingPost {
  PendingId id;
  NewPost post;
  std::string board;
  std::string due;  // As 2026-01-31T09:30Z.
  bool is_due = false;
  bool held = false;
  std::optional<crypto::Sealed> client;
  std::optional<std::string> failure;  // "rejected", or the name of the refusal that it met.

  // A delayed post is its author's alone until it is due, held or not.
  bool awaits_review() const { return is_due && held && !failure; }
  bool awaits_publishing() const { return is_due && !held && !failure; }
};

// Refuses past 50 for an author.
PendingId add_pending(const Context& context, db::Tx& tx, const NewPost& post,
                      const Waiting& waiting);

std::optional<PendingPost> find_pending(const Context& context, db::Tx& tx, PendingId id);
std::optional<PendingPost> lock_pending(const Context& context, db::Tx& tx, PendingId id);
std::vector<std::string> upload_hashes_of(db::Tx& tx, PendingId id);

std::vector<PendingPost> pending_of(const Context& context, db::Tx& tx, AccountId author);
// The hundred that have waited longest.
std::vector<PendingPost> awaiting_review(const Context& context, db::Tx& tx,
                                         const std::vector<BoardId>& boards);
// The replies that wait for a thread, or that failed to reach it.
std::vector<PendingPost> lock_pending_replies(const Context& context, db::Tx& tx,
                                              const ThreadId& thread);
// All that are due, the oldest first.
std::vector<PendingId> awaiting_publishing(db::Tx& tx, Time now);

// As a link names them.
std::vector<std::string> all_pending_ids(db::Tx& tx);

// They go on waiting, with nothing that leads to their author, and without the staff's mark.
void unlink_pending_of(const Context& context, db::Tx& tx, AccountId author);

void hold(db::Tx& tx, PendingId id);
void rewrite_pending(db::Tx& tx, PendingId id, const Content& content, bool held);
// Those that are held, or have failed.
void remove_edits_of(db::Tx& tx, const PostId& key);
void move_pending(db::Tx& tx, PendingId id, const ThreadId& thread, const std::string& source);
void postpone(db::Tx& tx, PendingId id, Time due);
// Without a `refusal`, staff have rejected it. Only its text stays, if it has an author to copy it.
void mark_failed(const Context& context, db::Tx& tx, PendingId id, std::optional<Code> refusal);
void remove_pending(db::Tx& tx, PendingId id);
// What was due, or failed, over 30 days ago.
std::vector<PendingId> expired_pending(db::Tx& tx, Time now);

}  // namespace posts
}  // namespace breakroom
