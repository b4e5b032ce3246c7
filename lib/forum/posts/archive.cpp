#include "lib/forum/posts/archive.h"

#include "lib/forum/boards/boards.h"
#include "lib/forum/erasures.h"
#include "lib/forum/media/sync.h"
#include "lib/forum/posts/state.h"

namespace breakroom::posts {
namespace {

// $1 is the day.
const std::string kSelectExpired = R"(
  SELECT t.id FROM threads t JOIN boards b ON b.id = board_id
  WHERE archived_on IS NOT NULL AND NOT preserved
    AND (archive_days = 0 OR archived_on + archive_days < $1) )";

// A restore may bring these threads back, but not what staff had deleted in them.
void erase_pruned(WriteTx& tx, const std::vector<ThreadId>& threads) {
  for (const db::Row& row : tx.exec(R"(SELECT thread_id, number AS post_number FROM posts
                                       WHERE thread_id = ANY ($1) AND hidden = $2)",
                                    {threads, PostState::kDeleted}))
    erasures::record_purged(tx, to_post_id(row));
  for (const db::Row& row :
       tx.exec("SELECT name FROM files WHERE thread_id = ANY ($1) AND deleted_at IS NOT NULL",
               {threads}))
    erasures::record_file(tx, row.text("name"));
  tx.exec("DELETE FROM threads WHERE id = ANY ($1)", {threads});
}

}  // namespace

Pruning prune(WriteTx& tx, BoardId board, std::optional<ThreadId> spared) {
  boards::lock_thread_list(tx, board);
  const db::Row limits = tx.one(
      R"(SELECT (SELECT count(*) FROM shown_threads WHERE board_id = $1) - max_threads AS excess,
                archive_days > 0 AS has_archive, name
         FROM boards WHERE id = $1)",
      {board});
  const int excess = limits.integer("excess");
  if (excess <= 0) return {};

  // FOR UPDATE looks again at a thread that is being pinned or preserved at this moment.
  const db::Rows pruned = tx.exec(
      R"(WITH oldest AS (
           SELECT id, number, title, preserved OR $4 AS stays FROM shown_threads
           WHERE board_id = $1 AND id IS DISTINCT FROM $2 AND NOT pinned
           ORDER BY bump LIMIT $3 FOR UPDATE),
         archived AS (UPDATE threads SET archived_on = $5
                      WHERE id = ANY (ARRAY(SELECT id FROM oldest WHERE stays)))
         SELECT * FROM oldest)",
      {board, spared, excess, limits.boolean("has_archive"), tx.clock.today()});
  std::vector<ThreadId> erased;
  for (const db::Row& row : pruned) {
    if (!row.boolean("stays")) erased.push_back(row.get<ThreadId>("id"));
  }
  if (!erased.empty()) erase_pruned(tx, erased);
  media::sync_after_commit(tx);
  const auto to_pruned = [&](const db::Row& row) {
    return PrunedThread{{board, limits.text("name"), row.get<ThreadNumber>("number")},
                        row.text("title"),
                        row.boolean("stays")};
  };
  return {db::map(pruned, to_pruned), std::ssize(pruned) == excess};
}

std::vector<ThreadId> expired_threads(ReadTx& tx, std::optional<BoardId> board) {
  return db::column<ThreadId>(
      tx.exec(kSelectExpired + "AND coalesce(board_id = $2, true)", {tx.clock.today(), board}),
      "id");
}

bool has_expired(ReadTx& tx, ThreadId thread) {
  return tx.any(kSelectExpired + "AND t.id = $2", {tx.clock.today(), thread});
}

}  // namespace breakroom::posts
