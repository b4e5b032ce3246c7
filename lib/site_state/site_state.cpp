#include "lib/site_state/site_state.h"

namespace breakroom::site_state {

bool set_closed(db::Tx& tx, bool closed) {
  return tx.any("UPDATE site SET closed = $1 WHERE closed <> $1 RETURNING 1", {closed});
}

std::optional<std::string> exchange_release(db::Tx& tx, const std::string& fingerprint) {
  auto previous = tx.one("SELECT nullif(release, '') AS release FROM site FOR UPDATE")
                      .maybe<std::string>("release");
  if (previous != fingerprint) tx.exec("UPDATE site SET release = $1", {fingerprint});
  return previous;
}

void outdate_all_pages(db::Tx& tx) {
  tx.exec("CALL outdate_all_pages()");
}

std::int64_t blacklist_version(db::Tx& tx) {
  return tx.one("SELECT blacklist_version FROM site").bigint("blacklist_version");
}

void skip_blacklist_versions(db::Tx& tx) {
  tx.exec(R"(UPDATE site SET blacklist_version =
               greatest(blacklist_version + 1, extract(epoch FROM now())::bigint))");
}

bool claim_daily_reindex(db::Tx& tx, Date today) {
  return tx.any("UPDATE site SET words_indexed_on = $1 WHERE words_indexed_on < $1 RETURNING 1",
                {today});
}

}  // namespace breakroom::site_state
