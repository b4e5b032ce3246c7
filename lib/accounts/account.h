// Accounts and their tokens.
#pragma once

#include "lib/accounts/token.h"

namespace breakroom::accounts {

struct Account {
  std::int64_t id = 0;
  std::int64_t epoch = 0;
  std::optional<std::int64_t> mailbox_id;  // An invited account has none.
  // These three are empty unless the mailbox's proof holds and its domain is still listed.
  std::string domain;
  std::string company;
  std::int64_t proven_until = 0;
  std::string created_on;
  int age_days = 0;
  bool has_posted = false;
  bool posts_are_held = false;
  bool reports_are_muted = false;
  bool was_recovered = false;  // It has a mailbox, but signs in with a generated login.
};

Account load_account(const Site& site, db::Tx& tx, std::int64_t id);

// Asks the database, so a revoked token finds nothing at once.
std::optional<Account> find_account(const Site& site, db::Tx& tx, const Token& token);

// For an act that ends in a new token, after slow work: locks the account, and refuses if its
// tokens were revoked since it was loaded.
void require_unrevoked(db::Tx& tx, const Account& account);

// One mailbox can recover any number of accounts, so those get nothing that is counted for each
// person until they prove a mailbox.
void require_counted(const Account& account);

// True if the account is at least that old, or the site has no waiting periods.
bool has_waited(const Config& config, const Account& account, std::int64_t days);

Secret issue_token(const Site& site, const Account& account);
void revoke_token(const Site& site, db::Tx& tx, const Token& token);
void revoke_all_tokens(const Site& site, db::Tx& tx, std::int64_t account_id);

// Moves with each change of the blacklist.
std::int64_t blacklist_version(db::Tx& tx);
// In ascending order.
std::vector<std::int64_t> read_blacklist(db::Tx& tx);

}  // namespace breakroom::accounts
