#include "lib/site/freshness/stamps.h"

#include "lib/site/site_state.h"

namespace breakroom::freshness {

BoardStamp board_stamp(db::Tx& tx, BoardId board) {
  const db::Row row = tx.one(
      "SELECT modified, thread_count FROM current_board_stamps WHERE board_id = $1", {board});
  return {row.maybe<std::int64_t>("modified"), row.integer("thread_count")};
}

Stamp thread_stamp(db::Tx& tx, const ThreadId& thread) {
  const auto row =
      tx.find("SELECT modified FROM current_thread_stamps WHERE board_id = $1 AND thread_id = $2",
              {thread.board, thread.thread});
  return db::column<std::int64_t>(row, "modified");
}

std::string version_of(db::Tx& tx, std::optional<BoardId> board,
                       std::optional<ThreadNumber> thread) {
  const auto ask = [&](const std::string& stamp, const std::string& changes, db::Params params) {
    return tx
        .one("SELECT concat_ws(' ', pages_since, (" + stamp + "), (SELECT count(*) FROM " +
                 changes + ")) AS version FROM site",
             params)
        .text("version");
  };
  if (thread) {
    // Neither a new thread nor an erased one has a stamp, so the first counts as 0.
    return ask(R"(SELECT coalesce(modified, 0) FROM threads t LEFT JOIN thread_stamps s
                  ON (s.board_id, thread_id) = ($1, $2) WHERE (t.board_id, id) = ($1, $2))",
               "changes WHERE board_id = $1 AND thread_id = $2", {board, thread});
  }
  if (!board) return ask("SELECT sum(modified) FROM board_stamps", "changes", {});
  return ask("SELECT modified FROM board_stamps WHERE board_id = $1", "changes WHERE board_id = $1",
             {board});
}

void start_board(db::Tx& tx, BoardId board) {
  tx.exec("CALL create_board_view($1)", {board});
  tx.exec("INSERT INTO board_stamps (board_id, modified) VALUES ($1, next_stamp(0))", {board});
}

void end_board(db::Tx& tx, BoardId board) {
  db::lock(tx, db::Lock::kRefresh, board);
  tx.script("DROP MATERIALIZED VIEW board_view_" + board.str());
  for (const std::string table : {"changes", "rounds", "thread_stamps"})
    tx.exec("DELETE FROM " + table + " WHERE board_id = $1", {board});
}

void note_removal(db::Tx& tx, const ThreadId& thread) {
  tx.exec(
      "INSERT INTO changes (board_id, thread_id, in_place, removal) VALUES ($1, $2, true, true)",
      {thread.board, thread.thread});
}

void announce_release(db::Tx& tx, const std::string& fingerprint) {
  if (site_state::exchange_release(tx, fingerprint).value_or(fingerprint) != fingerprint)
    site_state::outdate_all_pages(tx);
}

Seconds refresh_lag(db::Tx& tx) {
  const db::Row row =
      tx.one("SELECT floor(extract(epoch FROM now() - min(noted_at))) AS lag FROM changes");
  return Seconds(row.maybe<std::int64_t>("lag").value_or(0));
}

}  // namespace breakroom::freshness
