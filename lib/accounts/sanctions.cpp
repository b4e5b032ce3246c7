#include "lib/accounts/sanctions.h"

#include "lib/crypto/digest.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"

namespace breakroom::accounts {

std::vector<Sanction> list_sanctions(db::Tx& tx, const std::string& condition, db::Params params) {
  std::vector<Sanction> sanctions;
  for (const db::Row& row : tx.exec(
           R"(SELECT s.id, s.kind = 'ban', s.site_wide, b.name, s.thread_id, s.post_id,
                     s.post_source, s.reason, s.created_at, s.ends_at, s.appeal, s.appeal_denied
              FROM sanctions s JOIN boards b ON b.id = s.board_id
              WHERE s.ends_at > now() AND )" +
               condition + " ORDER BY s.created_at DESC LIMIT 500",
           params)) {
    sanctions.push_back({row.bigint(0), row.boolean(1), row.boolean(2), row.text(3), row.integer(4),
                         row.integer(5), row.text(6), row.text(7), row.minute(8), row.minute(9),
                         row.text(10), row.boolean(11)});
  }
  return sanctions;
}

std::vector<Sanction> sanctions_of(db::Tx& tx, std::int64_t account_id) {
  return list_sanctions(tx, "s.account_id = $1", {account_id});
}

void mark_sanctions_seen(db::Tx& tx, std::int64_t account_id) {
  tx.exec("UPDATE sanctions SET seen = true WHERE account_id = $1 AND NOT seen", {account_id});
}

Standing standing_of(db::Tx& tx, const Account& account, int board_id) {
  const db::Row row = tx.one(
      R"(SELECT bool_or(bans AND account_id = $1), bool_or(bans AND account_id IS DISTINCT FROM $1),
                bool_or(kind = 'warning' AND NOT seen AND account_id = $1)
         FROM (SELECT *, kind = 'ban' AND (site_wide OR board_id = $3) AS bans FROM sanctions
               WHERE (account_id = $1 OR mailbox_id = $2) AND ends_at > now()) s)",
      {account.id, account.mailbox_id, board_id});
  return {row.boolean(0), row.boolean(1), row.boolean(2)};
}

Standing require_unbanned(db::Tx& tx, const Account& account, int board_id) {
  const Standing standing = standing_of(tx, account, board_id);
  if (standing.banned) throw Refusal(Refusal::Kind::kForbidden, "banned_here");
  return standing;
}

Secret appeal_pass(const Site& site, std::int64_t sanction_id) {
  const std::string id = std::to_string(sanction_id);
  return Secret(id + "." + site.keys.hash("appeal", id));
}

void appeal(const Site& site, db::Tx& tx, const Secret& pass, std::string_view text) {
  const std::int64_t id = std::strtoll(pass.reveal().c_str(), nullptr, 10);
  if (!crypto::same_digest(pass.reveal(), appeal_pass(site, id).reveal())) throw not_found();
  if (!tx.find(R"(UPDATE sanctions SET appeal = $2
                  WHERE id = $1 AND kind = 'ban' AND appeal IS NULL AND ends_at > now()
                  RETURNING id)",
               {id, checked_text(text, "appeal", 2000, Need::kRequired)})) {
    throw Refusal(Refusal::Kind::kConflict, "already_appealed");
  }
}

}  // namespace breakroom::accounts
