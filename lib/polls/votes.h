// Votes. The site keeps which accounts and mailboxes have voted, under keyed hashes, and the
// totals. It never keeps who chose what.
#pragma once

#include "lib/accounts/ids.h"
#include "lib/context/context.h"
#include "lib/polls/polls.h"

namespace breakroom::polls {

struct Voter {
  AccountId account;
  std::optional<std::string> address_hash;
  bool is_newcomer = false;  // It has taken its mailbox since the poll was made.
};

// Options count from 1. Refuses an account's second vote. A mailbox's second vote is taken like any
// other, and not counted. Newcomers' votes wait, and join the totals 3 to 7 at a time, so the
// totals do not tell a newcomer whether the mailbox had voted.
void add_vote(const Context& context, db::Tx& tx, const Poll& poll, const Voter& voter, int option);

// Marks the mailbox of each of `members` that has voted.
void mark_mailboxes_of_voters(const Context& context, db::Tx& tx, std::int64_t poll,
                              const std::vector<Voter>& members);

}  // namespace breakroom::polls
