#include "lib/forum/posts/lock.h"

#include <fcntl.h>

#include "lib/base/files/descriptor.h"
#include "lib/forum/boards/boards.h"
#include "lib/forum/media/sync.h"

namespace breakroom {

LockedPost::LockedPost(const db::Row& thread, const db::Row& post)
    : id(to_post_id(post)),
      address(to_address(thread)),
      state(post.maybe<PostState>("hidden").value_or(PostState::kShown)),
      thread_state(post.maybe<PostState>("thread_hidden").value_or(PostState::kShown)) {}

std::optional<LockedPost> LockedPost::lock(WriteTx& tx, const PostId& id) {
  // The thread may move while its board's list is waited for.
  for (std::optional<BoardId> locked; id.opens_thread();) {
    const auto board = tx.one("SELECT board_of($1) AS id", {id.thread}).maybe<BoardId>("id");
    if (!board || board == std::exchange(locked, board)) break;
    boards::lock_thread_list(tx, *board);
  }
  const auto thread =
      tx.find("SELECT * FROM thread_addresses WHERE thread_id = $1 FOR NO KEY UPDATE", {id.thread});
  const auto post = tx.find(
      R"(SELECT thread_id, number AS post_number, hidden,
           (SELECT hidden FROM posts WHERE (thread_id, number) = ($1, 1)) AS thread_hidden
         FROM posts WHERE (thread_id, number) = ($1, $2))",
      {id.thread, id.number});
  return thread && post ? std::optional(LockedPost(*thread, *post)) : std::nullopt;
}

void LockedPost::note_removal(WriteTx& tx) const {
  const BoardId board = address.board_id;
  tx.exec(
      "INSERT INTO changes (board_id, thread_id, in_place, removal) VALUES ($1, $2, true, true)",
      {board, id.thread});
  tx.after_commit("removal not marked", board.str(), [board](const Context& context) {
    files::Descriptor(boards::removal_mark(context.config, board), O_WRONLY | O_CREAT | O_TRUNC);
  });
  media::sync_after_commit(tx);
}

}  // namespace breakroom
