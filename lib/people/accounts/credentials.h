// Logins, passwords and recovery codes. None is stored: a login has a hash, and the other two each
// open a copy of the account's author key.
#pragma once

#include "lib/people/accounts/mailboxes.h"
#include "lib/people/accounts/new_login.h"
#include "lib/people/accounts/new_password.h"
#include "lib/people/accounts/standing.h"

namespace breakroom::accounts {

// What a new or recovered account is shown, once.
struct Credentials {
  AccountId account;
  std::optional<Secret> login;  // None if it signs in as before, or with its address.
  Secret recovery_code;
  crypto::AuthorKey key;
};

// A new password, checked and stretched. Slow.
struct NewPassword {
  explicit NewPassword(const Secret& password);

  std::string salt;
  Secret stretched;
};

// Seals an author key under a stretched password, or under the secret of a recovery code.
std::string wrap_key(const Context& context, AccountId id, const crypto::AuthorKey& key,
                     const Secret& under);
// The hash by which the secret of a recovery code finds its account.
std::string recovery_lookup(const Context& context, const Secret& secret);

// The keyed hash of an address or a generated login, as typed.
std::string login_hash(const Context& context, const Secret& login);

struct Login {
  AccountId account;
  TokenId epoch;
  std::string salt;
  std::string wrapped_key;
};

std::optional<Login> find_login(ReadTx& tx, const std::string& login_hash);
std::optional<Login> find_login_of(ReadTx& tx, AccountId id);

// Gives nothing for a wrong password. Slow, and as slow without a login.
std::optional<crypto::AuthorKey> open_key(const Context& context, const std::optional<Login>& login,
                                          const Secret& password);

// An account without a mailbox gets a generated login. No link to an invite is stored.
Credentials create(WriteTx& tx, const std::optional<Mailbox>& mailbox, const NewPassword& password,
                   const Standing& standing, const LoginOffer& offer = {});

// Closes the account that signs in with the mailbox's address, and revokes its tokens.
void close_account_on(WriteTx& tx, const Mailbox& mailbox);

// The account's proof starts today, and the address becomes its login.
void move_to_mailbox(WriteTx& tx, AccountId id, const Mailbox& mailbox, Date today);

// Revokes every token.
void set_password(WriteTx& tx, AccountId id, const crypto::AuthorKey& key,
                  const NewPassword& password);

// The old code stops working.
Secret new_recovery_code(WriteTx& tx, AccountId id, const crypto::AuthorKey& key);

struct Recovered {
  Credentials credentials;
  bool lost_company = false;
};

// Sets the password of the code's account. A closed account opens again under a generated login,
// without its company, and leaves its mailbox's newer account alone: whoever holds that must not
// notice.
Recovered recover(WriteTx& tx, const Secret& code, const Secret& password);

}  // namespace breakroom::accounts
