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
                  .was_recovered = row.boolean("was_recovered")};
  if (!row.is_null("domain"))
    account.workplace = {row.text("domain"), row.text("company"), row.date("proven_until")};
  if (!row.is_null("invited_domain")) {
    account.invited_to = {row.text("invited_domain"), row.text("invited_company"),
                          row.date("invited_until")};
  }
  return account;
}

// With a `token`, finds nothing if that token is revoked.
std::optional<Account> find(ReadTx& tx, AccountId id, std::optional<TokenId> token) {
  const auto row = tx.find(
      R"(SELECT a.id, epoch, mailbox_id, created_on,
                d.name AS domain, c.name AS company, proven_on + $3::int AS proven_until,
                i.name AS invited_domain, ic.name AS invited_company,
                invited_on + $3::int AS invited_until,
                (login_hash <> m.lookup) IS TRUE AS was_recovered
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

Account load(ReadTx& tx, AccountId id) {
  auto account = find(tx, id, std::nullopt);
  if (!account) throw not_found();
  return std::move(*account);
}

std::optional<Account> find_by_token(ReadTx& tx, const Token& token) {
  auto account = find(tx, token.account, token.id);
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

Secret issue_token(const Context& context, const Account& account) {
  Token token{account.id, TokenId(crypto::random_id()), account.epoch};
  if (const auto& access = account.company_access()) {
    token.domain = access->domain;
    token.domain_until = access->proven_until;
  }
  return sign_token(context, token);
}

void revoke_all_tokens(WriteTx& tx, AccountId id) {
  replace_epoch(tx, id);
  hide_row_after_commit(tx, id);
}

void replace_epoch(WriteTx& tx, std::optional<AccountId> id) {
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

void hide_row_after_commit(WriteTx& written, AccountId id) {
  written.after_commit("rows left in their order", id.str(), [id](const Context& context) {
    WriteTx tx(context);
    const auto rewrite = [&](const char* table, std::int64_t own) {
      std::vector<std::int64_t> others(48);
      std::ranges::generate(others, crypto::random_id);
      tx.exec("CALL rewrite_among_others($1, $2, $3)", {table, own, others});
    };
    rewrite("accounts", id.value());
    const auto row =
        tx.find("SELECT mailbox_id FROM accounts WHERE id = $1 AND mailbox_id IS NOT NULL", {id});
    if (row) rewrite("mailboxes", row->bigint("mailbox_id"));
    tx.commit();
  });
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

std::set<AccountId> those_that_are_gone(ReadTx& tx, const std::vector<AccountId>& ids) {
  const auto gone = db::column<AccountId>(tx.exec(R"(SELECT id FROM unnest($1::bigint[]) w (id)
                 WHERE NOT EXISTS (SELECT FROM accounts WHERE id = w.id))",
                                                  {ids}),
                                          "id");
  return {gone.begin(), gone.end()};
}

}  // namespace breakroom::accounts
