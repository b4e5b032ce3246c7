// Logins, passwords and recovery codes. Only their hashes are stored.
#pragma once

#include "lib/people/accounts/mailboxes.h"

namespace breakroom::accounts {

// What a new or recovered account is shown, once.
struct Credentials {
  AccountId account;
  std::optional<Secret> login;  // None if it signs in as before, or with its address.
  Secret recovery_code;
};

// Refuses a password that is too short or too long.
void check_new_password(const Secret& password);

// A new password, checked and hashed. Slow.
class PasswordHash {
 public:
  explicit PasswordHash(const Secret& password);

  const std::string& str() const { return hash_; }

 private:
  std::string hash_;
};

// The keyed hash of an address or a generated login, as typed.
std::string login_hash(const Context& context, const Secret& login);

struct Login {
  AccountId account;
  TokenId epoch;
  std::string password_hash;
};

std::optional<Login> find_login(ReadTx& tx, const std::string& login_hash);
std::optional<std::string> find_password_hash(ReadTx& tx, AccountId id);

// An account without a mailbox gets a generated login. No link to an invite is stored.
Credentials create(WriteTx& tx, const std::optional<Mailbox>& mailbox,
                   const PasswordHash& password);

// Closes the account that signs in with the mailbox's address, and revokes its tokens. The same
// statements run whether or not there is one.
void close_account_on(WriteTx& tx, const Mailbox& mailbox);

// The account's proof starts today, and the address becomes its login.
void move_to_mailbox(WriteTx& tx, AccountId id, const Mailbox& mailbox, Date today);

// Revokes every token.
void set_password(WriteTx& tx, AccountId id, const PasswordHash& password);

// The old code stops working.
Secret new_recovery_code(WriteTx& tx, AccountId id);

struct Recovered {
  Credentials credentials;
  bool lost_company = false;
};

// Sets the password of the code's account. A closed account opens again under a generated login,
// without its company, and leaves its mailbox's newer account alone: whoever holds that must not
// notice.
Recovered recover(WriteTx& tx, const Secret& code, const Secret& password);

}  // namespace breakroom::accounts
