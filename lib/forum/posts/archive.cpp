#include "lib/forum/posts/archive.h"

#include "lib/forum/posts/threads.h"

namespace breakroom::posts {
namespace {

// $1 is the day.
const std::string kSelectExpired = R"(
    SELECT board_id, t.id AS thread_id FROM threads t JOIN boards b ON b.id = board_id
    WHERE archived_on IS NOT NULL AND NOT kept
      AND (archive_days = 0 OR archived_on + archive_days < $1) )";

}  // namespace

Pruning prune(db::Tx& tx, BoardId board, std::optional<ThreadNumber> spared, Date today) {
  lock_thread_list(tx, board);
  const db::Row limits = tx.one(
      R"(SELECT (SELECT count(*) FROM shown_threads WHERE board_id = $1) - max_threads AS excess,
                archive_days > 0 AS has_archive
         FROM boards WHERE id = $1)",
      {board});
  const int excess = limits.integer("excess");
  if (excess <= 0) return {};
  // FOR UPDATE looks again at a thread that is being pinned or kept at this moment.
  const db::Rows pruned = tx.exec(
      R"(WITH oldest AS (
           SELECT id, title, kept OR $4 AS stays FROM shown_threads
           WHERE board_id = $1 AND id IS DISTINCT FROM $2 AND NOT pinned
           ORDER BY bump LIMIT $3 FOR UPDATE),
         archived AS (UPDATE threads SET archived_on = $5
                      WHERE board_id = $1 AND id = ANY (ARRAY(SELECT id FROM oldest WHERE stays))),
         erased AS (DELETE FROM threads
                    WHERE board_id = $1 AND id = ANY (ARRAY(SELECT id FROM oldest WHERE NOT stays)))
         SELECT * FROM oldest)",
      {board, spared, excess, limits.boolean("has_archive"), today});
  const auto to_pruned = [](const db::Row& row) {
    return PrunedThread{row.get<ThreadNumber>("id"), row.text("title"), row.boolean("stays")};
  };
  return {db::map(pruned, to_pruned), std::ssize(pruned) == excess};
}

bool set_preserved(db::Tx& tx, const ThreadId& key, bool kept) {
  return tx.any(
      "UPDATE threads SET kept = $3 WHERE board_id = $1 AND id = $2 AND kept <> $3 RETURNING 1",
      {key.board, key.thread, kept});
}

std::vector<ThreadId> expired_threads(db::Tx& tx, Date today, std::optional<BoardId> board) {
  return db::map(tx.exec(kSelectExpired + "AND coalesce(board_id = $2, true)", {today, board}),
                 to_thread_key);
}

bool has_expired(db::Tx& tx, const ThreadId& key, Date today) {
  return tx.any(kSelectExpired + "AND board_id = $2 AND t.id = $3", {today, key.board, key.thread});
}

}  // namespace breakroom::posts
