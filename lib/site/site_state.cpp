#include "lib/site/site_state.h"

namespace breakroom::site_state {

bool set_closed(db::Tx& tx, bool closed) {
  return tx.any("UPDATE site SET closed = $1 WHERE closed <> $1 RETURNING 1", {closed});
}

std::optional<Notice> find_notice(db::Tx& tx) {
  const auto row = tx.find("SELECT notice, notice_until FROM site WHERE notice <> ''");
  if (!row) return std::nullopt;
  return Notice{row->text("notice"), row->minute("notice_until")};
}

void set_notice(db::Tx& tx, const std::string& text, Time until) {
  tx.exec("UPDATE site SET notice = $1, notice_until = $2", {text, until});
  outdate_all_pages(tx);
}

bool remove_notice(db::Tx& tx, std::optional<Time> now) {
  const bool had_one = tx.any(R"(UPDATE site SET notice = '', notice_until = NULL
                                 WHERE notice_until <= coalesce($1, notice_until) RETURNING 1)",
                              {now});
  if (had_one) outdate_all_pages(tx);
  return had_one;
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
