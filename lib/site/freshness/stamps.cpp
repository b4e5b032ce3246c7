#include "lib/site/freshness/stamps.h"

#include "lib/site/site_state.h"

namespace breakroom::freshness {

namespace {

// $1 and $2 are a board and a thread's number on it.
const std::string kThreadAt = "(SELECT id FROM threads WHERE (board_id, number) = ($1, $2))";

}  // namespace

BoardStamp board_stamp(ReadTx& tx, BoardId board) {
  const db::Row row = tx.one(
      "SELECT modified, thread_count FROM current_board_stamps WHERE board_id = $1", {board});
  return {row.maybe<std::int64_t>("modified"), row.integer("thread_count")};
}

Stamp thread_stamp(ReadTx& tx, BoardId board, ThreadNumber thread) {
  const auto row = tx.find(
      "SELECT modified FROM current_thread_stamps WHERE board_id = $1 AND thread_id = " + kThreadAt,
      {board, thread});
  return db::column<std::int64_t>(row, "modified");
}

std::string version_of(ReadTx& tx, std::optional<BoardId> board,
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
                  ON (s.board_id, thread_id) = ($1, t.id) WHERE (t.board_id, number) = ($1, $2))",
               "changes WHERE board_id = $1 AND thread_id = " + kThreadAt, {board, thread});
  }
  if (!board) return ask("SELECT sum(modified) FROM board_stamps", "changes", {});
  return ask("SELECT modified FROM board_stamps WHERE board_id = $1", "changes WHERE board_id = $1",
             {board});
}

void start_board(WriteTx& tx, BoardId board) {
  tx.exec("CALL create_board_view($1)", {board});
  tx.exec("INSERT INTO board_stamps (board_id, modified) VALUES ($1, next_stamp(0))", {board});
}

void end_board(WriteTx& tx, BoardId board) {
  db::lock(tx, db::Lock::kRefresh, board);
  tx.script("DROP MATERIALIZED VIEW board_view_" + board.str());
  for (const std::string table : {"changes", "thread_changes", "thread_stamps"})
    tx.exec("DELETE FROM " + table + " WHERE board_id = $1", {board});
}

void announce_release(const Context& context, const std::string& fingerprint) {
  WriteTx tx(context);
  if (site_state::exchange_release(tx, fingerprint).value_or(fingerprint) != fingerprint)
    site_state::outdate_all_pages(tx);
  tx.commit();
}

Seconds refresh_lag(ReadTx& tx) {
  const db::Row row =
      tx.one("SELECT floor(extract(epoch FROM now() - min(noted_at))) AS lag FROM changes");
  return Seconds(row.maybe<std::int64_t>("lag").value_or(0));
}

}  // namespace breakroom::freshness
