#include "lib/people/accounts/credentials.h"

#include "lib/base/refusal/refusal.h"
#include "lib/people/accounts/account.h"
#include "lib/people/accounts/tenure.h"
#include "lib/prose/text/codes.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/password.h"
#include "lib/store/crypto/random.h"

namespace breakroom::accounts {
namespace {

constexpr std::int64_t kShortestPassword = 8;
constexpr std::int64_t kLongestPassword = 500;

Secret new_login() {
  return crypto::random_code(3);
}

std::string recovery_hash(const Context& context, const Secret& code) {
  return context.keys.hash("recovery", crypto::canonical_code(code));
}

}  // namespace

void check_new_password(const Secret& password) {
  const auto length = static_cast<std::int64_t>(text::length(text::trim(password.reveal())));
  if (length < kShortestPassword || length > kLongestPassword) {
    throw Refusal(Code::kPasswordLength,
                  {{"least", kShortestPassword}, {"most", kLongestPassword}});
  }
}

PasswordHash::PasswordHash(const Secret& password) {
  check_new_password(password);
  hash_ = crypto::hash_password(password);
}

std::string login_hash(const Context& context, const Secret& login) {
  if (text::normalize(login.reveal()).find('@') == std::string::npos)
    return context.keys.hash("login", crypto::canonical_code(login));
  return address_hash(context, Email::parse(login.reveal()));
}

std::optional<Login> find_login(ReadTx& tx, const std::string& login_hash) {
  const auto row =
      tx.find("SELECT id, epoch, password_hash FROM accounts WHERE login_hash = $1", {login_hash});
  if (!row) return std::nullopt;
  return Login{row->get<AccountId>("id"), row->get<TokenId>("epoch"), row->text("password_hash")};
}

std::optional<std::string> find_password_hash(ReadTx& tx, AccountId id) {
  return db::column<std::string>(tx.find("SELECT password_hash FROM accounts WHERE id = $1", {id}),
                                 "password_hash");
}

Credentials create(WriteTx& tx, const std::optional<Mailbox>& mailbox,
                   const PasswordHash& password) {
  Credentials made{AccountId(crypto::random_id()), std::nullopt,
                   crypto::random_code(text::kRecoveryCodeGroups)};
  tx.exec(R"(INSERT INTO accounts (id, mailbox_id, login_hash, password_hash, recovery_hash, epoch,
                                   created_on, proven_on)
             VALUES ($1, $2, $3, $4, $5, $6, $7::date,
                     CASE WHEN $2::bigint IS NOT NULL THEN $7::date END))",
          {made.account, mailbox ? std::optional(mailbox->id) : std::nullopt,
           mailbox ? mailbox->address_hash : login_hash(tx, made.login.emplace(new_login())),
           password.str(), recovery_hash(tx, made.recovery_code), crypto::random_id(),
           tx.clock.today()});
  begin_tenure(tx, made.account, false);
  hide_row_after_commit(tx, made.account);
  return made;
}

void close_account_on(WriteTx& tx, const Mailbox& mailbox) {
  const auto closed = tx.find(
      "UPDATE accounts SET login_hash = NULL, closed_on = $2 WHERE login_hash = $1 RETURNING id",
      {mailbox.address_hash, tx.clock.today()});
  replace_epoch(tx, db::column<AccountId>(closed, "id"));
}

void move_to_mailbox(WriteTx& tx, AccountId id, const Mailbox& mailbox, Date today) {
  tx.exec(R"(UPDATE accounts SET mailbox_id = $2, login_hash = $3, closed_on = NULL, proven_on = $4,
               invited_domain = NULL, invited_on = NULL
             WHERE id = $1)",
          {id, mailbox.id, mailbox.address_hash, today});
}

void set_password(WriteTx& tx, AccountId id, const PasswordHash& password) {
  tx.exec("UPDATE accounts SET password_hash = $2 WHERE id = $1", {id, password.str()});
  revoke_all_tokens(tx, id);
}

Secret new_recovery_code(WriteTx& tx, AccountId id) {
  Secret code = crypto::random_code(text::kRecoveryCodeGroups);
  tx.exec("UPDATE accounts SET recovery_hash = $2 WHERE id = $1", {id, recovery_hash(tx, code)});
  return code;
}

Recovered recover(WriteTx& tx, const Secret& code, const Secret& password) {
  const auto row = tx.find(
      R"(SELECT id, closed_on IS NOT NULL AS was_closed,
                EXISTS (SELECT FROM mailboxes WHERE lookup = login_hash) AS uses_address
         FROM accounts WHERE recovery_hash = $1 FOR NO KEY UPDATE)",
      {recovery_hash(tx, code)});
  if (!row) throw Refusal(Code::kWrongRecoveryCode);
  Credentials renewed{row->get<AccountId>("id")};
  // A generated login may be as lost as the password, and we store only its hash.
  if (!row->boolean("uses_address")) {
    tx.exec(R"(UPDATE accounts SET login_hash = $2, closed_on = NULL,
                 proven_on = CASE WHEN closed_on IS NULL THEN proven_on END
               WHERE id = $1)",
            {renewed.account, login_hash(tx, renewed.login.emplace(new_login()))});
  }
  set_password(tx, renewed.account, PasswordHash(password));
  renewed.recovery_code = new_recovery_code(tx, renewed.account);
  return {renewed, row->boolean("was_closed")};
}

}  // namespace breakroom::accounts
