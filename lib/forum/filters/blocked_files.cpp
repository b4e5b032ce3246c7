#include "lib/forum/filters/blocked_files.h"

namespace breakroom::filters {

std::vector<std::string> file_hashes(const Context& context,
                                     std::vector<std::string> fingerprints) {
  for (std::string& each : fingerprints) each = context.keys.hash("file", each);
  return fingerprints;
}

void block_file(WriteTx& tx, const std::vector<std::string>& hashes, const std::string& file,
                const PostId& post) {
  tx.exec(R"(INSERT INTO blocked_files (hash, file, blocked_at, thread_id, post_number)
             SELECT unnest($1::text[]), $2, $3, $4, $5 ON CONFLICT DO NOTHING)",
          {hashes, file, tx.clock.minute(), post.thread, post.number});
}

void unblock_file(WriteTx& tx, const std::string& file, const std::vector<std::string>& hashes) {
  tx.exec(
      "DELETE FROM blocked_files WHERE file = $1 OR file IN (SELECT file FROM blocked_files WHERE "
      "hash = ANY ($2))",
      {file, hashes});
}

std::vector<std::string> blocked_in(ReadTx& tx, const PostId& post) {
  return db::column<std::string>(
      tx.exec("SELECT DISTINCT file FROM blocked_files WHERE (thread_id, post_number) = ($1, $2)",
              {post.thread, post.number}),
      "file");
}

std::vector<Block> list_blocks(ReadTx& tx) {
  const db::Rows rows = tx.exec(R"(SELECT DISTINCT file, blocked_at, post_number, a.*
      FROM blocked_files LEFT JOIN thread_addresses a USING (thread_id) ORDER BY 2 DESC, 1)");
  return db::map(rows, [](const db::Row& row) {
    const auto post = to_optional_post_id(row);
    return Block{row.text("file"), row.minute("blocked_at"), post,
                 post ? std::optional(to_address(row)) : std::nullopt};
  });
}

bool is_any_blocked(ReadTx& tx, const std::vector<std::string>& hashes) {
  return tx.any("SELECT FROM blocked_files WHERE hash = ANY ($1)", {hashes});
}

}  // namespace breakroom::filters
