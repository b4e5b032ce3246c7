#include "lib/site/freshness/thread_changes.h"

namespace breakroom::freshness {

std::int64_t last_stamp(db::Tx& tx, const ThreadId& thread) {
  const auto row =
      tx.find("SELECT modified FROM thread_stamps WHERE board_id = $1 AND thread_id = $2",
              {thread.board, thread.thread});
  return row ? row->bigint("modified") : 0;
}

std::optional<ThreadChanges> changes_since(db::Tx& tx, const ThreadId& thread, std::int64_t stamp) {
  ThreadChanges changes{last_stamp(tx, thread)};
  if (stamp != changes.stamp &&
      !tx.any("SELECT FROM rounds WHERE (board_id, thread_id, previous) = ($1, $2, $3) LIMIT 1",
              {thread.board, thread.thread, stamp})) {
    return std::nullopt;
  }
  const db::Rows rows = tx.exec(
      R"(SELECT $1::int AS board_id, $2::int AS thread_id, post_id, bool_and(quoted) AS quoted FROM (
           SELECT post_id, quoted FROM rounds WHERE board_id = $1 AND thread_id = $2 AND previous >= $3
           UNION ALL SELECT post_id, quoted FROM changes WHERE board_id = $1 AND thread_id = $2) c
         GROUP BY post_id ORDER BY post_id LIMIT $4)",
      {thread.board, thread.thread, stamp, kMostChangedPosts + 1});
  if (std::ssize(rows) > kMostChangedPosts) return std::nullopt;
  changes.is_any = !rows.empty();
  for (const db::Row& row : rows) {
    if (const auto key = to_optional_key(row))
      (row.boolean("quoted") ? changes.quoted : changes.posts).push_back(*key);
  }
  return changes;
}

void expire_thread_changes(db::Tx& tx, const std::vector<BoardId>& boards) {
  tx.exec(R"(DELETE FROM rounds
             WHERE board_id = ANY ($1) AND stamp < extract(epoch FROM now())::bigint - 360)",
          {boards});
}

}  // namespace breakroom::freshness
