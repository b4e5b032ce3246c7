#include "lib/app/moderation/removal.h"

#include <set>

#include "lib/forum/posts/authorships.h"

namespace breakroom::actions {
namespace {

// What staff deleted stays deleted. What was only reported has lost its reports.
PostState state_once_withdrawn(PostState state) {
  switch (state) {
    case PostState::kShown:
    case PostState::kReported:
      return PostState::kShown;
    case PostState::kDeleted:
      break;
  }
  return state;
}

void withdraw_opening_post(Transaction& tx, const posts::LockedPost& post) {
  const ThreadId thread = post.key.thread_key();
  if (!posts::has_replies(tx, thread)) return purge(tx, post.key);
  posts::empty_opening_post(tx, thread, tx.context.clock.minute());
  sanctions::replace_copies(tx, post.key, "");
  change_state(tx, post.key, state_once_withdrawn(post.state));
}

// Comes before several posts are locked, so that the locks are taken in a new thread's order.
void lock_thread_lists(Transaction& tx, const std::vector<PostId>& keys) {
  std::set<BoardId> boards;
  for (const PostId& key : keys) {
    if (key.opens_thread()) boards.insert(key.board);
  }
  for (const BoardId board : boards) posts::lock_thread_list(tx, board);
}

}  // namespace

std::optional<posts::LockedPost> lock_post(Transaction& tx, const PostId& key) {
  if (key.opens_thread()) posts::lock_thread_list(tx, key.board);
  return posts::lock(tx, key);
}

void change_state(Transaction& tx, const PostId& key, PostState state) {
  posts::set_state(tx, key, state, tx.context.clock.minute());
  tx.note_removal(key.thread_key());
  tx.sync_files_after_commit();
  if (key.opens_thread()) prune(tx, key.board, key.thread);
}

void purge(Transaction& tx, const PostId& key) {
  posts::purge(tx, key);
  posts::unlink(tx.context, tx, key);
  sanctions::erase_copies(tx, {key});
  tx.note_removal(key.thread_key());
  tx.sync_files_after_commit();
}

void withdraw_all(Transaction& tx, const std::vector<PostId>& keys) {
  lock_thread_lists(tx, keys);
  std::vector<PostId> replies;
  for (auto next = keys.begin(); next != keys.end();) {
    if (next->opens_thread()) {
      if (const auto post = lock_post(tx, *next++)) withdraw_opening_post(tx, *post);
      continue;
    }
    const ThreadId thread = next->thread_key();
    std::vector<PostNumber> ids;
    for (; next != keys.end() && next->thread_key() == thread && !next->opens_thread(); ++next) {
      ids.push_back(next->post);
      replies.push_back(*next);
    }
    if (posts::purge_replies(tx, thread, ids)) tx.note_removal(thread);
  }
  sanctions::erase_copies(tx, replies);
  tx.sync_files_after_commit();
}

bool prune(Transaction& tx, BoardId board, std::optional<ThreadNumber> spared) {
  tx.sync_files_after_commit();
  const posts::Pruning pruning = posts::prune(tx, board, spared, tx.context.clock.today());
  for (const posts::PrunedThread& thread : pruning.threads)
    tx.pruned.emplace(ThreadId{board, thread.id}, thread);
  return pruning.fits;
}

void ask_before_losses(Transaction& tx, const Consent& consent) {
  std::vector<Loss> losses = tx.losses;
  for (const bool is_archived : {false, true}) {
    std::string names;
    std::int64_t count = 0;
    for (const auto& [key, thread] : tx.pruned) {
      if (thread.is_archived != is_archived) continue;
      names += (count++ == 0 ? "" : ", ") +
               thread_path(access::require_board(tx, key.board).name, key.thread);
      if (!thread.title.empty()) names += " (" + thread.title + ")";
    }
    if (count == 0) continue;
    losses.push_back(
        {"prune",
         {{"fate", is_archived ? "archived" : "erased"}, {"count", count}, {"threads", names}}});
  }
  require_consent(consent, std::move(losses));
}

}  // namespace breakroom::actions
