#include "lib/site/site_state.h"
#include "lib/forum/media/sync.h"

namespace breakroom::site_state {

bool is_closed(ReadTx& tx) {
  return tx.any("SELECT FROM site WHERE closed");
}

void set_closed(WriteTx& tx, bool closed) {
  tx.exec("UPDATE site SET closed = $1", {closed});
  media::link_public_after_commit(tx);
}

std::optional<Notice> find_notice(ReadTx& tx) {
  const auto row = tx.find("SELECT notice, notice_until FROM site WHERE notice <> ''");
  if (!row) return std::nullopt;
  return Notice{row->text("notice"), row->minute("notice_until")};
}

void set_notice(WriteTx& tx, const std::string& text, Time until) {
  tx.exec("UPDATE site SET notice = $1, notice_until = $2", {text, until});
}

bool remove_notice(WriteTx& tx) {
  return tx.any("UPDATE site SET notice = '', notice_until = NULL WHERE notice <> '' RETURNING 1");
}

void expire_notice(const Context& context) {
  WriteTx(context, db::kAutocommit)
      .exec("UPDATE site SET notice = '', notice_until = NULL WHERE notice_until <= $1",
            {context.clock.now()});
}

std::string contact(ReadTx& tx) {
  return tx.one("SELECT contact FROM site").text("contact");
}

void set_contact(WriteTx& tx, const std::string& text) {
  tx.exec("UPDATE site SET contact = $1", {text});
}

std::optional<std::string> exchange_release(WriteTx& tx, const std::string& fingerprint) {
  auto previous = tx.one("SELECT nullif(release, '') AS release FROM site FOR UPDATE")
                      .maybe<std::string>("release");
  if (previous != fingerprint) tx.exec("UPDATE site SET release = $1", {fingerprint});
  return previous;
}

void outdate_all_pages(WriteTx& tx) {
  tx.exec("CALL outdate_all_pages()");
}

std::int64_t blacklist_version(ReadTx& tx) {
  return tx.one("SELECT blacklist_version FROM site").bigint("blacklist_version");
}

void skip_blacklist_versions(WriteTx& tx) {
  tx.exec(R"(UPDATE site SET blacklist_version =
               greatest(blacklist_version + 1, extract(epoch FROM now())::bigint),
               sanctions_version = greatest(sanctions_version + 1, extract(epoch FROM now())::bigint))");
}

bool claim_daily_reindex(WriteTx& tx, Date today) {
  return tx.any("UPDATE site SET words_indexed_on = $1 WHERE words_indexed_on < $1 RETURNING 1",
                {today});
}

}  // namespace breakroom::site_state
