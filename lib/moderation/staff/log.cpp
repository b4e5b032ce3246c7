#include "lib/moderation/staff/log.h"

namespace breakroom::staff {
namespace {

LogEntry to_entry(const db::Row& row) {
  return {row.minute("created_at"),
          row.text("act"),
          row.maybe<std::string>("board"),
          row.maybe<ThreadNumber>("thread_number"),
          row.maybe<PostNumber>("post_number"),
          row.text("actor"),
          row.text("detail")};
}

}  // namespace

void add_to_log(WriteTx& tx, const std::string& actor, PhraseKey act, const LogSubject& subject,
                const std::string& detail) {
  const auto& [board, post, thread] = subject;
  tx.exec(
      R"(INSERT INTO moderation_log (actor, act, board_id, thread_id, post_number, thread_number, detail, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8))",
      {actor, act.name(), board, post ? std::optional(post->thread) : std::nullopt,
       post ? std::optional(post->number) : std::nullopt, thread, detail, tx.clock.minute()});
}

bool has_acted_on(ReadTx& tx, const PostId& post) {
  return tx.any("SELECT FROM moderation_log WHERE (thread_id, post_number) = ($1, $2) LIMIT 1",
                {post.thread, post.number});
}

std::int64_t last_entry(ReadTx& tx, const PostId& post, PhraseKey act) {
  return tx
      .one(R"(SELECT coalesce(max(id), 0) AS id FROM moderation_log
                   WHERE (thread_id, post_number, act) = ($1, $2, $3))",
           {post.thread, post.number, act.name()})
      .bigint("id");
}

Paged<LogEntry> read_board_log(ReadTx& tx, BoardId board, int page) {
  const Paging paging(
      tx.one("SELECT count(*) FROM moderation_log WHERE board_id = $1", {board}).bigint("count"),
      page);
  const db::Rows rows = tx.exec(
      R"(SELECT created_at, act, thread_number, post_number, '' AS actor, '' AS detail,
                (SELECT name FROM boards WHERE id = $1) AS board
         FROM moderation_log WHERE board_id = $1 ORDER BY id DESC LIMIT $2 OFFSET $3)",
      {board, kRowsPerPage, paging.offset()});
  return {paging, db::map(rows, to_entry)};
}

Paged<LogEntry> read_whole_log(ReadTx& tx, int page) {
  const Paging paging(tx.one("SELECT count(*) FROM moderation_log").bigint("count"), page);
  const db::Rows rows = tx.exec(
      R"(SELECT created_at, act, thread_number, post_number, actor, detail,
                (SELECT name FROM boards WHERE id = board_id) AS board
         FROM (SELECT * FROM moderation_log ORDER BY id DESC LIMIT $1 OFFSET $2) l ORDER BY id DESC)",
      {kRowsPerPage, paging.offset()});
  return {paging, db::map(rows, to_entry)};
}

void expire_log(WriteTx& tx, Time now) {
  tx.exec("DELETE FROM moderation_log WHERE created_at < $1::timestamptz - interval '1 year'",
          {now});
}

}  // namespace breakroom::staff
