#include "lib/site/freshness/thread_changes.h"

namespace breakroom::freshness {

std::int64_t last_stamp(ReadTx& tx, BoardId board, ThreadId thread) {
  const auto row = tx.find(
      "SELECT modified FROM thread_stamps WHERE board_id = $1 AND thread_id = $2", {board, thread});
  return row ? row->bigint("modified") : 0;
}

std::optional<ThreadChanges> changes_since(ReadTx& tx, BoardId board, ThreadId thread,
                                           std::int64_t stamp) {
  ThreadChanges changes{last_stamp(tx, board, thread)};
  if (stamp != changes.stamp &&
      !tx.any(
          "SELECT FROM thread_changes WHERE (board_id, thread_id, previous) = ($1, $2, $3) LIMIT 1",
          {board, thread, stamp})) {
    return std::nullopt;
  }
  const db::Rows rows = tx.exec(
      R"(SELECT $2::bigint AS thread_id, post_number, bool_and(quoted) AS quoted FROM (
           SELECT post_number, quoted FROM thread_changes WHERE board_id = $1 AND thread_id = $2 AND previous >= $3
           UNION ALL SELECT post_number, quoted FROM changes WHERE board_id = $1 AND thread_id = $2) c
         GROUP BY post_number ORDER BY post_number LIMIT $4)",
      {board, thread, stamp, kMostChangedPosts + 1});
  if (std::ssize(rows) > kMostChangedPosts) return std::nullopt;
  changes.is_any = !rows.empty();
  for (const db::Row& row : rows) {
    if (const auto post = to_optional_post_id(row))
      (row.boolean("quoted") ? changes.quoted : changes.posts).push_back(*post);
  }
  return changes;
}

void expire_thread_changes(WriteTx& tx, const std::vector<BoardId>& boards) {
  tx.exec(R"(DELETE FROM thread_changes
             WHERE board_id = ANY ($1) AND stamp < extract(epoch FROM now())::bigint - 360)",
          {boards});
}

}  // namespace breakroom::freshness
