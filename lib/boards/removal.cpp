#include "lib/boards/removal.h"

#include "lib/refusal/refusal.h"

namespace breakroom::boards {
namespace {

void recount(db::Tx& tx, const PostKey& key) {
  tx.exec(R"(UPDATE threads SET (post_count, bump) = (
               SELECT count(*), max(bump) FROM posts
               WHERE board_id = $1 AND thread_id = $2 AND (hidden IS NULL OR id = 1))
             WHERE board_id = $1 AND id = $2)",
          {key.board_id, key.thread});
}

// A trigger cannot tell these from pruning.
void note_removal(db::Tx& tx, const PostKey& key) {
  tx.exec("INSERT INTO changes VALUES ($1, $2, true, true)", {key.board_id, key.thread});
}

}  // namespace

std::string lock_post(db::Tx& tx, const PostKey& key) {
  tx.exec("SELECT FROM threads WHERE board_id = $1 AND id = $2 FOR NO KEY UPDATE",
          {key.board_id, key.thread});
  const auto row =
      tx.find("SELECT hidden FROM posts WHERE board_id = $1 AND thread_id = $2 AND id = $3",
              {key.board_id, key.thread, key.post});
  if (!row) throw not_found();
  return row->text(0);
}

void set_hidden(db::Tx& tx, const PostKey& key, const std::string& reason) {
  const bool returns_thread = key.post == 1 && reason.empty();
  if (returns_thread) db::lock(tx, db::Lock::kNewThread, key.board_id);
  if (lock_post(tx, key) == reason) return;
  tx.exec(R"(UPDATE posts SET hidden = nullif($4, ''),
               hidden_at = CASE WHEN $4 <> '' THEN date_trunc('minute', now()) END
             WHERE board_id = $1 AND thread_id = $2 AND id = $3)",
          {key.board_id, key.thread, key.post, reason});
  if (key.post == 1) {
    tx.exec("UPDATE threads SET hidden = $3 WHERE board_id = $1 AND id = $2",
            {key.board_id, key.thread, !reason.empty()});
  }
  recount(tx, key);
  if (returns_thread) prune(tx, key.board_id, key.thread);
}

void purge_post(db::Tx& tx, const PostKey& key) {
  lock_post(tx, key);
  note_removal(tx, key);
  if (key.post == 1) {
    tx.exec("DELETE FROM threads WHERE board_id = $1 AND id = $2", {key.board_id, key.thread});
    return;
  }
  tx.exec("DELETE FROM posts WHERE board_id = $1 AND thread_id = $2 AND id = $3",
          {key.board_id, key.thread, key.post});
  recount(tx, key);
}

void withdraw_post(db::Tx& tx, const PostKey& key) {
  const std::string hidden = lock_post(tx, key);
  const auto reply =
      tx.find("SELECT FROM posts WHERE board_id = $1 AND thread_id = $2 AND id > 1 LIMIT 1",
              {key.board_id, key.thread});
  if (key.post > 1 || !reply) return purge_post(tx, key);
  note_removal(tx, key);
  tx.exec("UPDATE threads SET title = '' WHERE board_id = $1 AND id = $2",
          {key.board_id, key.thread});
  // Deleting the row takes its files, poll, backlinks, reports and authorship along.
  const db::Row old = tx.one(R"(DELETE FROM posts WHERE board_id = $1 AND thread_id = $2 AND id = 1
                                RETURNING created_at, bump, serial)",
                             {key.board_id, key.thread});
  tx.exec(R"(INSERT INTO posts (board_id, thread_id, id, created_at, bump, serial, source, html)
             VALUES ($1, $2, 1, $3, $4, $5, '', ''))",
          {key.board_id, key.thread, old.text(0), old.bigint(1), old.bigint(2)});
  // What staff deleted stays deleted. What was only reported has lost its reports.
  if (!hidden.empty()) {
    set_hidden(tx, key, "deleted");
    if (hidden != "deleted") set_hidden(tx, key, "");
  }
}

bool prune(db::Tx& tx, int board_id, int spared) {
  const int excess =
      tx.one(
            R"(SELECT (SELECT count(*) FROM threads WHERE board_id = $1 AND NOT hidden) - max_threads
                FROM boards WHERE id = $1)",
            {board_id})
          .integer(0);
  if (excess <= 0) return true;
  // FOR UPDATE looks again at a thread that is being pinned at this moment.
  const db::Rows removed = tx.exec(
      R"(DELETE FROM threads WHERE board_id = $1 AND id = ANY (ARRAY(
           SELECT id FROM threads WHERE board_id = $1 AND id <> $2 AND NOT pinned AND NOT hidden
           ORDER BY bump LIMIT $3 FOR UPDATE))
         RETURNING id)",
      {board_id, spared, excess});
  return std::ssize(removed) == excess;
}

}  // namespace breakroom::boards
