#include "lib/people/accounts/account.h"

#include "lib/base/refusal/refusal.h"
#include "lib/people/accounts/blacklist.h"
#include "lib/store/crypto/random.h"

namespace breakroom::accounts {
namespace {

Account to_account(const db::Row& row) {
  Account account{.id = row.get<AccountId>("id"),
                  .epoch = row.get<TokenId>("epoch"),
                  .mailbox = row.maybe<MailboxId>("mailbox_id"),
                  .created_on = row.date("created_on"),
                  .was_recovered = row.boolean("was_recovered"),
                  .is_barred = row.boolean("is_barred"),
                  .sealed_standing = row.text("standing")};
  if (!row.is_null("domain"))
    account.workplace = {row.text("domain"), row.text("company"), row.date("proven_until")};
  if (!row.is_null("invited_domain")) {
    account.invited_to = {row.text("invited_domain"), row.text("invited_company"),
                          row.date("invited_until")};
  }
  return account;
}

// With a `token`, finds nothing if that token is revoked.
std::optional<Account> find_unless_revoked(ReadTx& tx, AccountId id, std::optional<TokenId> token) {
  const auto row = tx.find(
      R"(SELECT a.id, epoch, mailbox_id, created_on, standing,
                d.name AS domain, c.name AS company, proven_on + $3::int AS proven_until,
                i.name AS invited_domain, ic.name AS invited_company,
                invited_on + $3::int AS invited_until,
                (login_hash <> m.lookup) IS TRUE AS was_recovered,
                (m.barred_until >= $4::date) IS TRUE AS is_barred
         FROM accounts a LEFT JOIN mailboxes m ON m.id = a.mailbox_id
         LEFT JOIN domains d ON d.name = m.domain AND a.proven_on + $3::int > $4::date
         LEFT JOIN companies c ON c.id = d.company_id
         LEFT JOIN domains i ON i.name = a.invited_domain AND a.invited_on + $3::int > $4::date
         LEFT JOIN companies ic ON ic.id = i.company_id
         WHERE a.id = $1 AND NOT EXISTS (SELECT FROM blacklist WHERE id = $2))",
      {id, token, tx.config.accounts.proof_days, tx.clock.today()});
  return db::map(row, to_account);
}

}  // namespace

std::optional<Account> find(ReadTx& tx, AccountId id) {
  return find_unless_revoked(tx, id, std::nullopt);
}

Account load(ReadTx& tx, AccountId id) {
  auto account = find(tx, id);
  if (!account) throw not_found();
  return std::move(*account);
}

std::optional<Account> find_by_token(ReadTx& tx, const Token& token) {
  auto account = find_unless_revoked(tx, token.account, token.id);
  return account && account->epoch == token.epoch ? account : std::nullopt;
}

bool lock(WriteTx& tx, AccountId id) {
  return tx.any("SELECT WHERE lock_account($1, $2)", {static_cast<int>(db::Lock::kAccount), id});
}

void lock_unless_revoked(WriteTx& tx, const Account& account) {
  if (!tx.any("SELECT FROM accounts WHERE id = $1 AND epoch = $2 FOR NO KEY UPDATE",
              {account.id, account.epoch})) {
    throw Refusal(Code::kSignedOut);
  }
}

void admit_by_invite(WriteTx& tx, AccountId id, const std::string& domain) {
  tx.exec("UPDATE accounts SET invited_domain = $2, invited_on = $3 WHERE id = $1",
          {id, domain, tx.clock.today()});
}

void set_standing(WriteTx& tx, AccountId id, const crypto::AuthorKey& key,
                  const Standing& standing) {
  tx.exec("UPDATE accounts SET standing = $2 WHERE id = $1",
          {id, seal_standing(tx, key, standing)});
}

Secret issue_token(const Context& context, const Account& account, const crypto::AuthorKey& key) {
  KeyedToken token{{account.id, TokenId(crypto::random_id()), account.epoch}, key};
  if (const auto& access = account.company_access()) {
    token.domain = access->domain;
    token.domain_until = access->proven_until;
  }
  return sign_token(context, token);
}

void revoke_all_tokens(WriteTx& tx, AccountId id) {
  const db::Rows old = tx.exec("SELECT epoch FROM accounts WHERE id = $1 FOR NO KEY UPDATE", {id});
  add_to_blacklist(tx, db::column<TokenId>(old, "epoch"));
  tx.exec("UPDATE accounts SET epoch = $2 WHERE id = $1", {id, crypto::random_id()});
}

void revoke_tokens_at(WriteTx& tx, const std::string& domain) {
  const db::Rows old =
      tx.exec(R"(SELECT a.id, epoch FROM accounts a LEFT JOIN mailboxes m ON m.id = a.mailbox_id
                 WHERE $1 IN (m.domain, invited_domain) ORDER BY a.id FOR NO KEY UPDATE OF a)",
              {domain});
  std::vector<std::int64_t> epochs(old.size());
  std::ranges::generate(epochs, crypto::random_id);
  tx.exec(R"(UPDATE accounts a SET epoch = w.epoch
             FROM unnest($1::bigint[], $2::bigint[]) w (id, epoch) WHERE a.id = w.id)",
          {db::column<AccountId>(old, "id"), epochs});
  add_to_blacklist(tx, db::column<TokenId>(old, "epoch"));
}

void revoke_tokens_on(WriteTx& tx, MailboxId mailbox) {
  for (const db::Row& row :
       tx.exec("SELECT id FROM accounts WHERE mailbox_id = $1 ORDER BY id", {mailbox}))
    revoke_all_tokens(tx, row.get<AccountId>("id"));
}

std::int64_t count_proven_colleagues(ReadTx& tx, const std::string& domain, std::int64_t limit) {
  const db::Row row = tx.one(
      R"(SELECT count(*) FROM (
           SELECT FROM domains own JOIN domains d USING (company_id) JOIN mailboxes m ON m.domain = d.name
           WHERE own.name = $1 AND EXISTS (
             SELECT FROM accounts WHERE mailbox_id = m.id AND closed_on IS NULL AND proven_on > $2)
           LIMIT $3) proven)",
      {domain, tx.clock.today() - Days(tx.config.accounts.proof_days), limit});
  return row.bigint("count");
}

std::vector<AccountId> list_unrecoverable(ReadTx& tx) {
  const Date oldest = tx.clock.today() - Days(tx.config.accounts.recovery_days);
  return db::column<AccountId>(tx.exec("SELECT id FROM accounts WHERE closed_on < $1", {oldest}),
                               "id");
}

std::optional<MailboxId> remove(WriteTx& tx, AccountId id) {
  const auto row = tx.find("DELETE FROM accounts WHERE id = $1 RETURNING mailbox_id", {id});
  return row ? row->maybe<MailboxId>("mailbox_id") : std::nullopt;
}

}  // namespace breakroom::accounts
