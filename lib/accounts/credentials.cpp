#include "lib/accounts/credentials.h"

#include "lib/accounts/totp.h"
#include "lib/crypto/password.h"
#include "lib/crypto/random.h"
#include "lib/mail/address.h"
#include "lib/refusal/refusal.h"
#include "lib/text/text.h"

namespace breakroom::accounts {
namespace {

constexpr std::int64_t kShortestPassword = 8;
constexpr std::int64_t kLongestPassword = 500;

Secret new_login() {
  return crypto::random_code(3);
}

std::string recovery_hash(const Site& site, const Secret& code) {
  return site.keys.hash("recovery", crypto::canonical_code(code));
}

// The try counts before the slow check, so that racing guesses cannot pass the limit. A right one
// is then taken back rather than clearing the count, which would show a guesser that somebody had
// signed in.
template <class Check>
void within_password_limit(const Site& site, const std::string& subject, Check check) {
  spend_now(site, password_limit(site.config), subject);
  check();
  db::Tx tx(site.db);
  refund(site, tx, password_limit(site.config), subject);
  tx.commit();
}

}  // namespace

void check_new_password(const Secret& password) {
  const auto length = static_cast<std::int64_t>(text::length(text::trim(password.reveal())));
  if (length < kShortestPassword || length > kLongestPassword) {
    throw Refusal(Refusal::Kind::kInvalid, "password_length",
                  {{"least", kShortestPassword}, {"most", kLongestPassword}});
  }
}

PasswordHash::PasswordHash(const Secret& password) {
  check_new_password(password);
  hash_ = crypto::hash_password(password);
}

std::string login_hash(const Site& site, const Secret& login) {
  if (text::normalize(login.reveal()).find('@') == std::string::npos) {
    return site.keys.hash("login", crypto::canonical_code(login));
  }
  return site.keys.hash("mailbox", Email::parse(login.reveal()).reveal());
}

std::optional<std::int64_t> find_login(const Site& site, db::Tx& tx, const Secret& login) {
  const auto row =
      tx.find("SELECT id FROM accounts WHERE login_hash = $1", {login_hash(site, login)});
  return row ? std::optional(row->bigint(0)) : std::nullopt;
}

RateLimit password_limit(const Config& config) {
  return {"too_many_passwords", config.limits.wrong_passwords, 15 * kMinute};
}

Welcome create_account(const Site& site, db::Tx& tx, const Origin& origin,
                       const PasswordHash& password) {
  Welcome welcome{crypto::random_id(), origin.mailbox_lookup ? Secret() : new_login(),
                  crypto::random_code(6)};
  tx.exec(
      R"(INSERT INTO accounts (id, mailbox_id, login_hash, password_hash, recovery_hash, epoch,
                               proven_on)
         VALUES ($1, $2, $3, $4, $5, $6,
                 CASE WHEN $2::bigint IS NOT NULL THEN current_date END))",
      {welcome.account_id, origin.mailbox_id,
       origin.mailbox_lookup.value_or(login_hash(site, welcome.login)), password.str(),
       recovery_hash(site, welcome.recovery_code), crypto::random_id()});
  return welcome;
}

Account authenticate(const Site& site, const Secret& login, const Secret& password,
                     const Secret& totp) {
  const std::string hash = login_hash(site, login);
  Account account;
  within_password_limit(site, hash, [&] {
    const auto row =
        db::Tx(site.db, db::Tx::Mode::kAutocommit)
            .find("SELECT id, password_hash, epoch FROM accounts WHERE login_hash = $1", {hash});
    if (!crypto::verify_password(row ? row->text(1) : "", password) || !row) {
      throw Refusal(Refusal::Kind::kSignedOut, "wrong_login");
    }
    db::Tx tx(site.db, db::Tx::Mode::kAutocommit);
    check_totp(site, tx, row->bigint(0), totp);
    account = load_account(site, tx, row->bigint(0));
    // The epoch that went with this password: a change or a ban since then revokes our token too.
    account.epoch = row->bigint(2);
  });
  return account;
}

void confirm_password(const Site& site, const Account& account, const Secret& password) {
  within_password_limit(site, std::to_string(account.id), [&] {
    const auto row = db::Tx(site.db, db::Tx::Mode::kAutocommit)
                         .find("SELECT password_hash FROM accounts WHERE id = $1", {account.id});
    if (!crypto::verify_password(row ? row->text(0) : "", password)) {
      throw Refusal(Refusal::Kind::kForbidden, "wrong_password");
    }
  });
}

void set_password(const Site& site, db::Tx& tx, std::int64_t account_id, const Secret& password) {
  tx.exec("UPDATE accounts SET password_hash = $2 WHERE id = $1",
          {account_id, PasswordHash(password).str()});
  revoke_all_tokens(site, tx, account_id);
}

Secret new_recovery_code(const Site& site, db::Tx& tx, std::int64_t account_id) {
  Secret code = crypto::random_code(6);
  tx.exec("UPDATE accounts SET recovery_hash = $2 WHERE id = $1",
          {account_id, recovery_hash(site, code)});
  return code;
}

Welcome recover(const Site& site, db::Tx& tx, const Secret& code, const Secret& password) {
  const auto row = tx.find(
      R"(SELECT id, NOT EXISTS (SELECT FROM mailboxes WHERE lookup = login_hash), closed_on IS NOT NULL
         FROM accounts WHERE recovery_hash = $1 FOR NO KEY UPDATE)",
      {recovery_hash(site, code)});
  if (!row) throw Refusal(Refusal::Kind::kInvalid, "wrong_recovery_code");
  Welcome welcome{.account_id = row->bigint(0)};
  // A generated login may be as lost as the password, and we keep only its hash.
  if (row->boolean(1)) {
    welcome.login = new_login();
    tx.exec(R"(UPDATE accounts SET login_hash = $2, closed_on = NULL,
                 proven_on = CASE WHEN NOT $3 THEN proven_on END
               WHERE id = $1)",
            {welcome.account_id, login_hash(site, welcome.login), row->boolean(2)});
  }
  set_password(site, tx, welcome.account_id, password);
  welcome.recovery_code = new_recovery_code(site, tx, welcome.account_id);
  return welcome;
}

}  // namespace breakroom::accounts
