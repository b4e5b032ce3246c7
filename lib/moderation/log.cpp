#include "lib/moderation/log.h"

namespace breakroom::moderation {
namespace {

std::vector<LogEntry> read(db::Tx& tx, const std::string& more_columns,
                           const std::string& condition, db::Params params) {
  std::vector<LogEntry> entries;
  for (const db::Row& row :
       tx.exec("SELECT l.created_at, l.act, b.name, l.thread_id, l.post_id, " + more_columns +
                   " FROM moderation_log l LEFT JOIN boards b ON b.id = l.board_id WHERE " +
                   condition + " ORDER BY l.id DESC LIMIT $1 OFFSET $1::bigint * ($2::bigint - 1)",
               params)) {
    entries.push_back({row.minute(0), row.text(1), row.text(2), row.integer(3), row.integer(4),
                       row.text(5), row.text(6)});
  }
  return entries;
}

}  // namespace

void record(db::Tx& tx, const Staff& staff, const std::string& act, const PostKey& subject,
            const std::string& detail) {
  tx.exec(R"(INSERT INTO moderation_log (actor, act, board_id, thread_id, post_id, detail)
             VALUES ($1, $2, nullif($3, 0), nullif($4, 0), nullif($5, 0), $6))",
          {staff.label, act, subject.board_id, subject.thread, subject.post, detail});
}

std::vector<LogEntry> read_board_log(db::Tx& tx, int board_id, int page) {
  return read(tx, "'', ''", "l.board_id = $3", {kLogPage, page, board_id});
}

std::vector<LogEntry> read_whole_log(db::Tx& tx, int page) {
  return read(tx, "l.actor, l.detail", "true", {kLogPage, page});
}

void expire_log(db::Tx& tx) {
  tx.exec("DELETE FROM moderation_log WHERE created_at < now() - interval '1 year'");
}

}  // namespace breakroom::moderation
