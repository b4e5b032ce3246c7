// Logins, passwords and recovery codes. Whatever takes a password here is slow.
#pragma once

#include "lib/accounts/account.h"
#include "lib/site/rate_limit.h"

namespace breakroom::accounts {

// What a new or recovered account is shown, once.
struct Welcome {
  std::int64_t account_id = 0;
  Secret login;  // Empty if it signs in as before, or with its address.
  Secret recovery_code;
};

// Refuses a password that is too short or too long.
void check_new_password(const Secret& password);

// A new password, checked and hashed.
class PasswordHash {
 public:
  explicit PasswordHash(const Secret& password);

  const std::string& str() const { return hash_; }

 private:
  std::string hash_;
};

// The keyed hash of an address or a generated login, as typed.
std::string login_hash(const Site& site, const Secret& login);
std::optional<std::int64_t> find_login(const Site& site, db::Tx& tx, const Secret& login);

// Wrong passwords, for each login whether or not it exists.
RateLimit password_limit(const Config& config);

// Where a new account hangs: on a mailbox, whose address is its login, or on nothing. An invited
// account keeps no link to its invite.
struct Origin {
  std::optional<std::int64_t> mailbox_id;
  std::optional<std::string> mailbox_lookup;
};

Welcome create_account(const Site& site, db::Tx& tx, const Origin& origin,
                       const PasswordHash& password);

// Refuses alike for a wrong password and an unknown login. `totp` is needed only by an account that
// has turned it on. The caller must still look for a ban.
Account authenticate(const Site& site, const Secret& login, const Secret& password,
                     const Secret& totp);

// Before an act that a borrowed laptop must not be enough for.
void confirm_password(const Site& site, const Account& account, const Secret& password);

// Revokes every token.
void set_password(const Site& site, db::Tx& tx, std::int64_t account_id, const Secret& password);

// The old code stops working.
Secret new_recovery_code(const Site& site, db::Tx& tx, std::int64_t account_id);

// Sets the password of the code's account. A closed account opens again under a generated login,
// without its company, and leaves its mailbox's newer account alone: whoever holds that must not
// notice.
Welcome recover(const Site& site, db::Tx& tx, const Secret& code, const Secret& password);

}  // namespace breakroom::accounts
