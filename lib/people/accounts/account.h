// The table `accounts`. credentials.h has its logins, passwords and recovery codes.
#pragma once

#include <set>

#include "lib/people/accounts/token.h"

namespace breakroom::accounts {

// Where a member has proven a mailbox, or was invited to.
struct Workplace {
  std::string domain;
  std::string company;
  Date proven_until;
};

struct Account {
  AccountId id;
  TokenId epoch;
  std::optional<MailboxId> mailbox;    // An invited account has none.
  std::optional<Workplace> workplace;  // While the proof holds and the domain is listed.
  Date created_on;
  bool was_recovered = false;  // It has a mailbox, but signs in with a generated login.
  // The same as `workplace`, from an invite. It opens the boards, and gives no badge and no
  // invites.
  std::optional<Workplace> invited_to;

  // Whose boards it reads.
  const std::optional<Workplace>& company_access() const {
    return workplace ? workplace : invited_to;
  }
};

// Refuses with `not_found`.
Account load(const Context& context, db::Tx& tx, AccountId id);

// Asks the database, so a revoked token finds nothing at once.
std::optional<Account> find_by_token(const Context& context, db::Tx& tx, const Token& token);

// Keeps the account's posts and erasures in turn, until the transaction ends. It leaves no mark on
// the account's row. False if the account is gone.
bool lock(db::Tx& tx, AccountId id);

// Locks the account's row, and refuses if its tokens were revoked since it was loaded.
void lock_unless_revoked(db::Tx& tx, const Account& account);

// Opens the domain's boards to it from today, for as long as a proof would.
void admit_by_invite(const Context& context, db::Tx& tx, AccountId id, const std::string& domain);

Secret issue_token(const Context& context, const Account& account);
// With no account it runs the same statements, and changes nothing.
void revoke_all_tokens(const Context& context, db::Tx& tx, std::optional<AccountId> id);
// The same for each account at the domain. What other actions need, it locks only as its last step.
void revoke_tokens_at(const Context& context, db::Tx& tx, const std::string& domain);

// Writes the account's row and its mailbox's again, each among others that are chosen by chance.
void rewrite_among_others(db::Tx& tx, AccountId id);

// Of the domain's whole company, counting no further than `limit`.
std::int64_t count_proven_colleagues(const Context& context, db::Tx& tx, const std::string& domain,
                                     std::int64_t limit);

// Closed accounts whose recovery code has run out.
std::vector<AccountId> list_unrecoverable(const Context& context, db::Tx& tx);

// Returns its mailbox.
std::optional<MailboxId> remove(db::Tx& tx, AccountId id);

std::set<AccountId> those_that_are_gone(db::Tx& tx, const std::vector<AccountId>& ids);
bool has_any(db::Tx& tx);

}  // namespace breakroom::accounts
