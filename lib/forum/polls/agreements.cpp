#include "lib/forum/polls/agreements.h"

namespace breakroom::polls {

std::vector<std::pair<PostId, int>> read_agreements(ReadTx& tx, const PostRanges& ranges) {
  const db::Rows rows = tx.exec(
      R"(SELECT thread_id, post_number, count
         FROM unnest($1::bigint[], $2::int[], $3::int[]) r (thread, first, last),
         LATERAL (SELECT * FROM agreements
                  WHERE thread_id = r.thread AND post_number BETWEEN r.first AND r.last OFFSET 0) a)",
      {ranges.threads, ranges.firsts, ranges.lasts});
  return db::map(
      rows, [](const db::Row& row) { return std::pair(to_post_id(row), row.integer("count")); });
}

int lock_agreements(WriteTx& tx, const PostId& post, std::int64_t serial) {
  tx.exec("INSERT INTO agreements VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
          {post.thread, post.number, serial});
  return tx.one("SELECT count FROM agreements WHERE serial = $1 FOR NO KEY UPDATE", {serial})
      .integer("count");
}

void raise_agreements(WriteTx& tx, std::int64_t serial, int count) {
  tx.exec("UPDATE agreements SET count = count + $2 WHERE serial = $1", {serial, count});
}

}  // namespace breakroom::polls
