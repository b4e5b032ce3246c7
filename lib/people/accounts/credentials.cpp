#include "lib/people/accounts/credentials.h"

#include "lib/base/refusal/refusal.h"
#include "lib/people/accounts/account.h"
#include "lib/prose/text/codes.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/password.h"
#include "lib/store/crypto/random.h"

namespace breakroom::accounts {
namespace {

Secret recovery_secret(const Context& context, const Secret& code) {
  return Secret(context.keys.hash("recovery", crypto::canonical_code(code)));
}

std::string wrap_purpose(AccountId id) {
  return "author key " + id.str();
}

std::optional<crypto::AuthorKey> unwrap_key(const Context& context, AccountId id,
                                            const std::string& wrapped, const Secret& under) {
  const auto bytes = context.keys.open_under(under, wrap_purpose(id), wrapped);
  return bytes ? std::optional(crypto::AuthorKey(Secret(*bytes))) : std::nullopt;
}

Login to_login(const db::Row& row) {
  return {row.get<AccountId>("id"), row.get<TokenId>("epoch"), row.text("salt"),
          row.text("key_by_password")};
}

}  // namespace

NewPassword::NewPassword(const Secret& password) : salt(crypto::new_salt()) {
  check_new_password(password);
  stretched = crypto::stretch_password(password, salt);
}

std::string wrap_key(const Context& context, AccountId id, const crypto::AuthorKey& key,
                     const Secret& under) {
  return context.keys.seal_under(under, wrap_purpose(id), key.bytes().reveal(), 1);
}

std::string recovery_lookup(const Context& context, const Secret& secret) {
  return context.keys.hash("recovery lookup", secret.reveal());
}

std::string login_hash(const Context& context, const Secret& login) {
  if (text::normalize(login.reveal()).find('@') == std::string::npos)
    return context.keys.hash("login", crypto::canonical_code(login));
  return address_hash(context, Email::parse(login.reveal()));
}

std::optional<Login> find_login(ReadTx& tx, const std::string& login_hash) {
  return db::map(
      tx.find("SELECT id, epoch, salt, key_by_password FROM accounts WHERE login_hash = $1",
              {login_hash}),
      to_login);
}

std::optional<Login> find_login_of(ReadTx& tx, AccountId id) {
  return db::map(
      tx.find("SELECT id, epoch, salt, key_by_password FROM accounts WHERE id = $1", {id}),
      to_login);
}

std::optional<crypto::AuthorKey> open_key(const Context& context, const std::optional<Login>& login,
                                          const Secret& password) {
  const Secret stretched =
      crypto::stretch_password(password, login ? login->salt : crypto::new_salt());
  return login ? unwrap_key(context, login->account, login->wrapped_key, stretched) : std::nullopt;
}

Credentials create(WriteTx& tx, const std::optional<Mailbox>& mailbox, const NewPassword& password,
                   const Standing& standing, const LoginOffer& offer) {
  Credentials made{AccountId(crypto::random_id()), std::nullopt,
                   crypto::random_code(text::kRecoveryCodeGroups), crypto::AuthorKey::generate()};
  const Secret recovery = recovery_secret(tx, made.recovery_code);
  tx.exec(
      R"(INSERT INTO accounts (id, mailbox_id, login_hash, salt, key_by_password, recovery_lookup,
                                   key_by_recovery, standing, epoch, created_on, proven_on)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10::date,
                     CASE WHEN $2::bigint IS NOT NULL THEN $10::date END))",
      {made.account, mailbox ? std::optional(mailbox->id) : std::nullopt,
       mailbox ? mailbox->address_hash : login_hash(tx, made.login.emplace(take_login(tx, offer))),
       password.salt, wrap_key(tx, made.account, made.key, password.stretched),
       recovery_lookup(tx, recovery), wrap_key(tx, made.account, made.key, recovery),
       seal_standing(tx, made.key, standing), crypto::random_id(), tx.clock.today()});
  return made;
}

void close_account_on(WriteTx& tx, const Mailbox& mailbox) {
  const auto closed = tx.find(
      "UPDATE accounts SET login_hash = NULL, closed_on = $2 WHERE login_hash = $1 RETURNING id",
      {mailbox.address_hash, tx.clock.today()});
  if (closed) revoke_all_tokens(tx, closed->get<AccountId>("id"));
}

void move_to_mailbox(WriteTx& tx, AccountId id, const Mailbox& mailbox, Date today) {
  tx.exec(R"(UPDATE accounts SET mailbox_id = $2, login_hash = $3, closed_on = NULL, proven_on = $4,
               invited_domain = NULL, invited_on = NULL
             WHERE id = $1)",
          {id, mailbox.id, mailbox.address_hash, today});
}

void set_password(WriteTx& tx, AccountId id, const crypto::AuthorKey& key,
                  const NewPassword& password) {
  tx.exec("UPDATE accounts SET salt = $2, key_by_password = $3 WHERE id = $1",
          {id, password.salt, wrap_key(tx, id, key, password.stretched)});
  revoke_all_tokens(tx, id);
}

Secret new_recovery_code(WriteTx& tx, AccountId id, const crypto::AuthorKey& key) {
  Secret code = crypto::random_code(text::kRecoveryCodeGroups);
  const Secret secret = recovery_secret(tx, code);
  tx.exec("UPDATE accounts SET recovery_lookup = $2, key_by_recovery = $3 WHERE id = $1",
          {id, recovery_lookup(tx, secret), wrap_key(tx, id, key, secret)});
  return code;
}

Recovered recover(WriteTx& tx, const Secret& code, const Secret& password) {
  const Secret secret = recovery_secret(tx, code);
  const auto row = tx.find(
      R"(SELECT id, key_by_recovery, closed_on IS NOT NULL AS was_closed,
                EXISTS (SELECT FROM mailboxes WHERE lookup = login_hash) AS uses_address
         FROM accounts WHERE recovery_lookup = $1 FOR NO KEY UPDATE)",
      {recovery_lookup(tx, secret)});
  const auto key =
      row ? unwrap_key(tx, row->get<AccountId>("id"), row->text("key_by_recovery"), secret)
          : std::nullopt;
  if (!row || !key) throw Refusal(Code::kWrongRecoveryCode);
  Credentials renewed{.account = row->get<AccountId>("id"), .key = *key};
  // A generated login may be as lost as the password, and we store only its hash.
  if (!row->boolean("uses_address")) {
    tx.exec(R"(UPDATE accounts SET login_hash = $2, closed_on = NULL,
                 proven_on = CASE WHEN closed_on IS NULL THEN proven_on END
               WHERE id = $1)",
            {renewed.account, login_hash(tx, renewed.login.emplace(new_login()))});
  }
  set_password(tx, renewed.account, *key, NewPassword(password));
  renewed.recovery_code = new_recovery_code(tx, renewed.account, *key);
  return {renewed, row->boolean("was_closed")};
}

}  // namespace breakroom::accounts
