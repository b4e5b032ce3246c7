#include "lib/filters/blocked_files.h"

namespace breakroom::filters {

std::vector<std::string> file_hashes(const Context& context,
                                     std::vector<std::string> fingerprints) {
  for (std::string& each : fingerprints) each = context.keys.hash("file", each);
  return fingerprints;
}

bool block_files(db::Tx& tx, const std::vector<std::string>& hashes) {
  return tx.any(
      "INSERT INTO blocked_files SELECT unnest($1::text[]) ON CONFLICT DO NOTHING RETURNING 1",
      {hashes});
}

bool is_any_blocked(db::Tx& tx, const std::vector<std::string>& hashes) {
  return tx.any("SELECT FROM blocked_files WHERE hash = ANY ($1)", {hashes});
}

}  // namespace breakroom::filters
