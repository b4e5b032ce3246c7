#include "lib/moderation/staff/log.h"

namespace breakroom::staff {
namespace {

LogEntry to_entry(const db::Row& row) {
  return {row.minute("created_at"), row.text("act"),   row.maybe<std::string>("board"),
          to_optional_key(row),     row.text("actor"), row.text("detail")};
}

}  // namespace

void add_to_log(db::Tx& tx, const std::string& actor, const std::string& act,
                const Subject& subject, const std::string& detail, Time minute) {
  const auto& post = subject.post;
  tx.exec(
      R"(INSERT INTO moderation_log (actor, act, board_id, thread_id, post_id, detail, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7))",
      {actor, act, subject.board, post ? std::optional(post->thread) : std::nullopt,
       post ? std::optional(post->post) : std::nullopt, detail, minute});
}

bool has_acted_on(db::Tx& tx, const PostId& post) {
  return tx.any(
      R"(SELECT FROM thread_keys($1, $2) JOIN moderation_log USING (board_id, thread_id)
         WHERE post_id = $3 LIMIT 1)",
      {post.board, post.thread, post.post});
}

std::vector<LogEntry> read_board_log(db::Tx& tx, BoardId board, int page) {
  const db::Rows rows = tx.exec(
      R"(SELECT created_at, act, board_id, thread_id, post_id, '' AS actor, '' AS detail,
                (SELECT name FROM boards WHERE id = $1) AS board
         FROM moderation_log WHERE board_id = $1 ORDER BY id DESC LIMIT $2 OFFSET $3)",
      {board, kLogPage, (page - 1) * kLogPage});
  return db::map(rows, to_entry);
}

std::vector<LogEntry> read_whole_log(db::Tx& tx, int page) {
  const db::Rows rows = tx.exec(
      R"(SELECT created_at, act, board_id, thread_id, post_id, actor, detail,
                (SELECT name FROM boards WHERE id = board_id) AS board
         FROM moderation_log ORDER BY id DESC LIMIT $1 OFFSET $2)",
      {kLogPage, (page - 1) * kLogPage});
  return db::map(rows, to_entry);
}

void expire_log(db::Tx& tx, Time now) {
  tx.exec("DELETE FROM moderation_log WHERE created_at < $1::timestamptz - interval '1 year'",
          {now});
}

}  // namespace breakroom::staff
