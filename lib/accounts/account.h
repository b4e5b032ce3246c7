// The table `accounts`. credentials.h has its logins, passwords and recovery codes.
#pragma once

#include "lib/accounts/token.h"

namespace breakroom::accounts {

// Where a member has proven a mailbox.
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
  std::int64_t last_older_poll = 0;  // The serial of the last poll that was made before it.
  bool has_posted = false;
  bool posts_are_held = false;
  bool reports_are_muted = false;
  bool was_recovered = false;  // It has a mailbox, but signs in with a generated login.
};

// Refuses with `not_found`.
Account load(const Context& context, db::Tx& tx, AccountId id);

// Asks the database, so a revoked token finds nothing at once.
std::optional<Account> find_by_token(const Context& context, db::Tx& tx, const Token& token);

// Locks the account, and refuses if its tokens were revoked since it was loaded.
void lock_unless_revoked(db::Tx& tx, const Account& account);

Secret issue_token(const Context& context, const Account& account);
// With no account it runs the same statements, and changes nothing.
void revoke_all_tokens(const Context& context, db::Tx& tx, std::optional<AccountId> id);

void note_first_post(db::Tx& tx, AccountId id);
void hold_posts_until(db::Tx& tx, AccountId id, Date last_day);
void mute_reports_until(db::Tx& tx, const std::vector<AccountId>& ids, Date last_day);

// PostgreSQL marks an account's row with the transactions of its first and last post, which their
// posts' rows have too. A new version of the row has neither.
void rewrite_rows(db::Tx& tx, const std::vector<AccountId>& ids);

std::vector<AccountId> list_at_domain(db::Tx& tx, const std::string& domain);
// Of the domain's whole company, counting no further than `limit`.
std::int64_t count_proven_colleagues(const Context& context, db::Tx& tx, const std::string& domain,
                                     std::int64_t limit);

// Closed accounts whose recovery code has run out.
std::vector<AccountId> list_unrecoverable(const Context& context, db::Tx& tx);

// Returns its mailbox.
std::optional<MailboxId> remove(db::Tx& tx, AccountId id);

bool has_any(db::Tx& tx);

}  // namespace breakroom::accounts
