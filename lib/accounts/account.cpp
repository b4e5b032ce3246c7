#include "lib/accounts/account.h"

#include "lib/crypto/random.h"
#include "lib/refusal/refusal.h"

namespace breakroom::accounts {
namespace {

// With a `token_id`, finds nothing if that token is revoked.
std::optional<Account> query(const Site& site, db::Tx& tx, std::int64_t id, std::int64_t token_id) {
  const auto row = tx.find(
      R"(SELECT a.epoch, a.mailbox_id, d.name, c.name,
                CASE WHEN d.name IS NOT NULL THEN extract(epoch FROM a.proven_on + $3::int)::bigint END,
                a.created_on, current_date - a.created_on, a.has_posted,
                a.posts_held_until >= current_date
                  OR (a.posts_held_until IS NOT NULL AND a.login_hash <> m.lookup),
                a.reports_muted_until >= current_date,
                a.login_hash <> m.lookup
         FROM accounts a LEFT JOIN mailboxes m ON m.id = a.mailbox_id
         LEFT JOIN domains d ON d.name = m.domain AND a.proven_on + $3::int > current_date
         LEFT JOIN companies c ON c.id = d.company_id
         WHERE a.id = $1 AND NOT EXISTS (SELECT FROM blacklist WHERE id = $2))",
      {id, token_id, site.config.accounts.proof_days});
  if (!row) return std::nullopt;
  return Account{.id = id,
                 .epoch = row->bigint(0),
                 .mailbox_id = row->is_null(1) ? std::nullopt : std::optional(row->bigint(1)),
                 .domain = row->text(2),
                 .company = row->text(3),
                 .proven_until = row->bigint(4),
                 .created_on = row->text(5),
                 .age_days = row->integer(6),
                 .has_posted = row->boolean(7),
                 .posts_are_held = row->boolean(8),
                 .reports_are_muted = row->boolean(9),
                 .was_recovered = row->boolean(10)};
}

}  // namespace

Account load_account(const Site& site, db::Tx& tx, std::int64_t id) {
  auto account = query(site, tx, id, 0);
  if (!account) throw not_found();
  return std::move(*account);
}

std::optional<Account> find_account(const Site& site, db::Tx& tx, const Token& token) {
  auto account = query(site, tx, token.account_id, token.id);
  return account && account->epoch == token.epoch ? account : std::nullopt;
}

void require_unrevoked(db::Tx& tx, const Account& account) {
  if (!tx.find("SELECT FROM accounts WHERE id = $1 AND epoch = $2 FOR NO KEY UPDATE",
               {account.id, account.epoch})) {
    throw Refusal(Refusal::Kind::kSignedOut, "signed_out");
  }
}

void require_counted(const Account& account) {
  if (account.was_recovered) throw Refusal(Refusal::Kind::kForbidden, "recovered_account");
}

bool has_waited(const Config& config, const Account& account, std::int64_t days) {
  return !config.limits.enabled || account.age_days >= days;
}

Secret issue_token(const Site& site, const Account& account) {
  return sign_token(
      site.config, site.keys,
      {account.id, crypto::random_id(), account.epoch, account.domain, account.proven_until});
}

void revoke_token(const Site& site, db::Tx& tx, const Token& token) {
  tx.exec("INSERT INTO blacklist VALUES ($1, current_date + $2::int + 1) ON CONFLICT DO NOTHING",
          {token.id, site.config.accounts.token_days});
}

void revoke_all_tokens(const Site& site, db::Tx& tx, std::int64_t account_id) {
  tx.exec(R"(INSERT INTO blacklist
             SELECT epoch, current_date + $2::int + 1 FROM accounts WHERE id = $1 FOR NO KEY UPDATE)",
          {account_id, site.config.accounts.token_days});
  tx.exec("UPDATE accounts SET epoch = $2 WHERE id = $1", {account_id, crypto::random_id()});
}

std::int64_t blacklist_version(db::Tx& tx) {
  return tx.one("SELECT blacklist_version FROM site").bigint(0);
}

std::vector<std::int64_t> read_blacklist(db::Tx& tx) {
  std::vector<std::int64_t> ids;
  for (const db::Row& row : tx.exec("SELECT id FROM blacklist ORDER BY id"))
    ids.push_back(row.bigint(0));
  return ids;
}

}  // namespace breakroom::accounts
