#include "lib/site/freshness/refresh.h"

#include "lib/forum/boards/name.h"
#include "lib/site/freshness/thread_changes.h"
#include "lib/store/faults.h"

namespace breakroom::freshness {
namespace {

bool refresh(const Context& context, BoardId board_id) {
  WriteTx tx(context);
  if (!db::try_lock(tx, db::Lock::kRefresh, board_id)) return false;
  // This takes exactly the changes that have committed, however long ago their transactions began.
  // Writers that commit later leave their rows for the next refresh.
  std::vector<ThreadId> threads;
  bool has_removal = false;
  for (const db::Row& row :
       tx.exec(R"(WITH seen AS (DELETE FROM changes WHERE board_id = $1 RETURNING *),
                  noted AS (
                    INSERT INTO thread_changes
                    SELECT DISTINCT $1::int, thread_id, coalesce(modified, 0),
                           next_stamp(coalesce(modified, 0)), post_number, quoted
                    FROM seen LEFT JOIN thread_stamps USING (board_id, thread_id))
                  SELECT thread_id, bool_or(removal) AS removal FROM seen GROUP BY 1)",
               {board_id})) {
    threads.push_back(row.get<ThreadId>("thread_id"));
    has_removal |= row.boolean("removal");
  }
  if (threads.empty()) return false;

  const std::string view = "board_view_" + board_id.str();
  tx.script(
      "SET LOCAL lock_timeout = '100ms'; SET LOCAL statement_timeout = '20s';"
      "REFRESH MATERIALIZED VIEW CONCURRENTLY " +
      view);
  tx.exec(
      "UPDATE board_stamps SET modified = next_stamp(modified), removals = removals + $2, "
      "thread_count = (SELECT count(*) FROM " +
          view + ") WHERE board_id = $1",
      {board_id, has_removal});
  tx.exec(R"(INSERT INTO thread_stamps AS s
             SELECT board_id, id, next_stamp(0) FROM threads WHERE board_id = $1 AND id = ANY ($2)
             ON CONFLICT (board_id, thread_id) DO UPDATE SET modified = next_stamp(s.modified))",
          {board_id, threads});
  tx.exec(R"(DELETE FROM thread_stamps s WHERE board_id = $1 AND thread_id = ANY ($2)
               AND NOT EXISTS (SELECT FROM threads WHERE board_id = $1 AND id = s.thread_id))",
          {board_id, threads});
  expire_thread_changes(tx, {board_id});
  tx.commit();
  return true;
}

}  // namespace

int refresh_changed_boards(const Context& context) {
  const db::Rows changed =
      ReadTx(context, db::kAutocommit).exec("SELECT DISTINCT board_id FROM changes");
  int count = 0;
  faults::Run run(context.db, "board pages");
  for (const db::Row& board : changed)
    run.attempt([&] { count += refresh(context, board.get<BoardId>("board_id")); });
  run.finish();
  return count;
}

}  // namespace breakroom::freshness
