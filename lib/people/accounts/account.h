// The table `accounts`. credentials.h has its logins, passwords and recovery codes.
#pragma once

#include "lib/people/accounts/standing.h"
#include "lib/people/accounts/token.h"
#include "lib/store/transaction.h"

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
  // The workplace that an invite gave. It opens the boards, and gives no badge and no invites.
  std::optional<Workplace> invited_to;
  bool is_barred = false;  // The operator has barred its mailbox.
  std::string sealed_standing;

  // Returns the workplace whose boards the account reads.
  const std::optional<Workplace>& company_access() const {
    return workplace ? workplace : invited_to;
  }
};

std::optional<Account> find(ReadTx& tx, AccountId id);
// Refuses with `not_found`.
Account load(ReadTx& tx, AccountId id);

// Asks the database, so a revoked token finds nothing at once.
std::optional<Account> find_by_token(ReadTx& tx, const Token& token);

// Makes the account's posts and erasures take turns, until the transaction ends. It leaves no mark
// on the account's row. Returns false if the account is gone.
bool lock(WriteTx& tx, AccountId id);

// Locks the account's row, and refuses if its tokens were revoked since it was loaded.
void lock_unless_revoked(WriteTx& tx, const Account& account);

// Opens the domain's boards to it from today, for as long as a proof would.
void admit_by_invite(WriteTx& tx, AccountId id, const std::string& domain);

void set_standing(WriteTx& tx, AccountId id, const crypto::AuthorKey& key,
                  const Standing& standing);

Secret issue_token(const Context& context, const Account& account, const crypto::AuthorKey& key);
void revoke_all_tokens(WriteTx& tx, AccountId id);

// Revokes the tokens of each account at the domain. It locks what other actions need only as its
// last step.
void revoke_tokens_at(WriteTx& tx, const std::string& domain);

// Revokes the tokens of each account on the mailbox.
void revoke_tokens_on(WriteTx& tx, MailboxId mailbox);

// Counts the members of the domain's whole company, no further than `limit`.
std::int64_t count_proven_colleagues(ReadTx& tx, const std::string& domain, std::int64_t limit);

// Closed accounts whose recovery code has run out.
std::vector<AccountId> list_unrecoverable(ReadTx& tx);

// Returns the account's mailbox.
std::optional<MailboxId> remove(WriteTx& tx, AccountId id);

}  // namespace breakroom::accounts
