#include "lib/forum/posts/threads.h"

namespace breakroom::posts {
namespace {

ThreadStatus to_status(const db::Row& row) {
  return {row.boolean("locked"), row.integer("post_count"), !row.is_null("archived_on")};
}

}  // namespace

std::optional<ThreadStatus> find_status(db::Tx& tx, const ThreadId& key) {
  return db::map(tx.find(R"(SELECT locked, post_count, archived_on FROM readable_threads
                 WHERE board_id = $1 AND id = $2)",
                         {key.board, key.thread}),
                 to_status);
}

ThreadNumber open_thread(db::Tx& tx, BoardId board, const std::string& title) {
  lock_thread_list(tx, board);
  const ThreadNumber id = boards::take_thread_id(tx, board);
  tx.exec("INSERT INTO threads (board_id, id, title) VALUES ($1, $2, $3)", {board, id, title});
  return id;
}

std::optional<Slot> take_slot(db::Tx& tx, const ThreadId& key, bool sage, int bump_limit) {
  const auto row = tx.find(
      R"(UPDATE readable_threads SET last_post = last_post + 1, post_count = post_count + 1,
           bump = CASE WHEN $3 OR post_count >= $4 THEN bump ELSE nextval('bumps') END
         WHERE board_id = $1 AND id = $2
         RETURNING locked, post_count - 1 AS post_count, archived_on, last_post, bump)",
      {key.board, key.thread, sage, bump_limit});
  if (!row) return std::nullopt;
  Slot slot{
      {key.board, key.thread, row->get<PostNumber>("last_post")}, std::nullopt, to_status(*row)};
  if (!sage && slot.before.post_count < bump_limit) slot.bump = row->bigint("bump");
  return slot;
}

bool set_pinned(db::Tx& tx, const ThreadId& key, bool pinned) {
  return tx.any(
      "UPDATE threads SET pinned = $3 WHERE board_id = $1 AND id = $2 AND pinned <> $3 RETURNING 1",
      {key.board, key.thread, pinned});
}

bool set_locked(db::Tx& tx, const ThreadId& key, bool locked) {
  return tx.any(
      R"(UPDATE threads SET locked = $3, original_board_id = NULL, original_thread_id = NULL
         WHERE board_id = $1 AND id = $2 AND locked <> $3 RETURNING 1)",
      {key.board, key.thread, locked});
}

bool lock_as_duplicate(db::Tx& tx, const ThreadId& key, const ThreadId& original) {
  return tx.any(
      R"(UPDATE threads SET locked = true, original_board_id = $3, original_thread_id = $4
         WHERE board_id = $1 AND id = $2
           AND (original_board_id, original_thread_id) IS DISTINCT FROM ($3, $4) RETURNING 1)",
      {key.board, key.thread, original.board, original.thread});
}

bool may_link(db::Tx& tx, const ThreadId& from, const ThreadId& to) {
  return from != to && tx.any(R"(SELECT FROM shown_posts
                   WHERE (board_id, thread_id, id) = ($1, $2, 1) AND may_show($1, $3))",
                              {to.board, to.thread, from.board});
}

std::optional<PostRef> original_of(db::Tx& tx, const ThreadId& key) {
  const auto row = tx.find(
      R"(SELECT b.name, original_thread_id FROM threads t JOIN boards b ON b.id = original_board_id
         WHERE t.board_id = $1 AND t.id = $2 AND may_show(b.id, $1))",
      {key.board, key.thread});
  if (!row) return std::nullopt;
  return PostRef{BoardName::parse(row->text("name")), row->get<ThreadNumber>("original_thread_id"),
                 kOpeningPost};
}

bool set_title(db::Tx& tx, const ThreadId& key, const std::string& title) {
  return tx.any(
      "UPDATE threads SET title = $3 WHERE board_id = $1 AND id = $2 AND title <> $3 RETURNING 1",
      {key.board, key.thread, title});
}

void lock_thread_list(db::Tx& tx, BoardId board) {
  db::lock(tx, db::Lock::kNewThread, board);
}

}  // namespace breakroom::posts
