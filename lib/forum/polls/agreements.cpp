#include "lib/forum/polls/agreements.h"

namespace breakroom::polls {

std::vector<std::pair<PostId, int>> read_agreements(db::Tx& tx, const PostRanges& ranges) {
  const db::Rows rows = tx.exec(
      R"(SELECT board_id, thread_id, post_id, count
         FROM unnest($1::int[], $2::int[], $3::int[], $4::int[]) r (board, thread, first, last),
         LATERAL (SELECT * FROM agreements WHERE board_id = r.board AND thread_id = r.thread
                                             AND post_id BETWEEN r.first AND r.last OFFSET 0) a)",
      {ranges.boards, ranges.threads, ranges.firsts, ranges.lasts});
  return db::map(rows,
                 [](const db::Row& row) { return std::pair(to_key(row), row.integer("count")); });
}

int lock_agreements(db::Tx& tx, const PostId& post, std::int64_t serial) {
  tx.exec("INSERT INTO agreements VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
          {post.board, post.thread, post.post, serial});
  return tx.one("SELECT count FROM agreements WHERE serial = $1 FOR NO KEY UPDATE", {serial})
      .integer("count");
}

void raise_agreements(db::Tx& tx, std::int64_t serial, int count) {
  tx.exec("UPDATE agreements SET count = count + $2 WHERE serial = $1", {serial, count});
}

std::vector<std::string> those_with_agreements(db::Tx& tx,
                                               const std::vector<std::string>& serials) {
  return db::column<std::string>(
      tx.exec("SELECT serial FROM agreements WHERE serial = ANY ($1)", {serials}), "serial");
}

}  // namespace breakroom::polls
