#include "lib/forum/filters/blocked_files.h"

namespace breakroom::filters {

std::vector<std::string> file_hashes(const Context& context,
                                     std::vector<std::string> fingerprints) {
  for (std::string& each : fingerprints) each = context.keys.hash("file", each);
  return fingerprints;
}

bool block_file(db::Tx& tx, const std::vector<std::string>& hashes, const std::string& file,
                const PostId& post, Time minute) {
  return tx.any(R"(INSERT INTO blocked_files (hash, file, blocked_at, board_id, thread_id, post_id)
                   SELECT unnest($1::text[]), $2, $3, $4, $5, $6 ON CONFLICT DO NOTHING RETURNING 1)",
                {hashes, file, minute, post.board, post.thread, post.post});
}

bool unblock_file(db::Tx& tx, const std::string& file, const std::vector<std::string>& hashes) {
  return tx.any(R"(DELETE FROM blocked_files WHERE file = $1 OR hash = ANY ($2) OR file IN (
                     SELECT file FROM blocked_files WHERE hash = ANY ($2) AND file <> '')
                   RETURNING 1)",
                {file, hashes});
}

std::vector<std::string> blocked_in(db::Tx& tx, const PostId& post) {
  return db::column<std::string>(tx.exec(R"(SELECT DISTINCT file FROM blocked_files
                 WHERE (board_id, thread_id, post_id) = ($1, $2, $3))",
                                         {post.board, post.thread, post.post}),
                                 "file");
}

std::vector<Block> list_blocks(db::Tx& tx) {
  const db::Rows rows =
      tx.exec(R"(SELECT file, max(blocked_at) AS time, board_id, thread_id, post_id
                 FROM blocked_files GROUP BY 1, 3, 4, 5 ORDER BY 2 DESC NULLS LAST, 1)");
  return db::map(rows, [](const db::Row& row) {
    return Block{row.text("file"),
                 row.is_null("time") ? std::nullopt : std::optional(row.minute("time")),
                 to_optional_key(row)};
  });
}

bool is_any_blocked(db::Tx& tx, const std::vector<std::string>& hashes) {
  return tx.any("SELECT FROM blocked_files WHERE hash = ANY ($1)", {hashes});
}

}  // namespace breakroom::filters
