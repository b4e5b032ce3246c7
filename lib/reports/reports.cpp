#include "lib/reports/reports.h"

#include "lib/posts/state.h"

namespace breakroom::reports {
namespace {

// $1 to $3.
std::string of_post() {
  return " WHERE board_id = $1 AND thread_id = $2 AND post_id = $3 ";
}

Report to_report(const db::Row& row) {
  return {row.get<Reason>("reason"), row.text("note")};
}

}  // namespace

void add(db::Tx& tx, const PostKey& post, const std::optional<Reporter>& reporter,
         const Report& report) {
  tx.exec(R"(INSERT INTO reports (board_id, thread_id, post_id, reporter_id, counts_to_hide, reason,
                                  note)
             VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (board_id, thread_id, post_id, reporter_id)
             DO UPDATE SET reason = $6, note = $7)",
          {post.board, post.thread, post.post,
           reporter ? std::optional(reporter->account) : std::nullopt,
           reporter && reporter->counts_to_hide, report.reason, report.note});
}

std::int64_t count_towards_hiding(db::Tx& tx, const PostKey& post) {
  const db::Row row =
      tx.one("SELECT count(*) FROM reports" + of_post() +
                 "AND counts_to_hide AND NOT EXISTS (SELECT FROM cleared_posts" + of_post() + ")",
             {post.board, post.thread, post.post});
  return row.bigint("count");
}

std::vector<Report> reports_of(db::Tx& tx, const PostKey& post) {
  return db::map(
      tx.exec("SELECT reason, note FROM reports" + of_post() + "ORDER BY note = '', id LIMIT 50",
              {post.board, post.thread, post.post}),
      to_report);
}

std::vector<AccountId> reporters_of(db::Tx& tx, const PostKey& post) {
  return db::column<AccountId>(
      tx.exec("SELECT reporter_id FROM reports" + of_post() + "AND reporter_id IS NOT NULL",
              {post.board, post.thread, post.post}),
      "reporter_id");
}

bool close(db::Tx& tx, const PostKey& post) {
  return tx.any("DELETE FROM reports" + of_post() + "RETURNING 1",
                {post.board, post.thread, post.post});
}

bool mark_kept(db::Tx& tx, const PostKey& post) {
  return tx.any("INSERT INTO cleared_posts VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING 1",
                {post.board, post.thread, post.post});
}

Queue read_queue(db::Tx& tx, const std::vector<BoardId>& boards) {
  // A post that reports hid waits here even after they have gone with their reporters' accounts.
  const db::Rows rows = tx.exec(
      R"(SELECT r.board_id, r.thread_id, r.post_id, count(*) OVER () AS total
         FROM (SELECT board_id, thread_id, post_id, id, reason FROM reports UNION ALL
               SELECT board_id, thread_id, id, NULL, '' FROM posts WHERE hidden = $2) r
         JOIN posts p ON (p.board_id, p.thread_id, p.id) = (r.board_id, r.thread_id, r.post_id)
         JOIN posts o ON (o.board_id, o.thread_id, o.id) = (r.board_id, r.thread_id, 1)
         WHERE r.board_id = ANY ($1) AND o.hidden IS DISTINCT FROM $3
         GROUP BY 1, 2, 3, p.hidden
         ORDER BY post_shows(p.hidden), bool_or(reason IN ($4, $5)) DESC, count(r.id) DESC, min(r.id)
         LIMIT 100)",
      {boards, PostState::kReported, PostState::kDeleted, Reason::kTakedown,
       Reason::kPrivatePerson});
  return {db::map(rows, to_key), rows.empty() ? 0 : rows[0].bigint("total")};
}

}  // namespace breakroom::reports
