// Votes in polls, and "same here" on posts. The site stores which accounts and mailboxes have
// voted, under keyed hashes, and the totals. It never stores who chose what.
#pragma once

#include "lib/forum/polls/number_counts.h"
#include "lib/people/accounts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::polls {

struct Voter {
  AccountId account;
  std::optional<std::string> address_hash;
  bool is_newcomer = false;  // It has taken its mailbox since the poll or post was made.
};

// Options count from 1. Refuses an account's second vote. A mailbox's second vote is taken like any
// other, and not counted. Newcomers' votes wait, and join the totals 3 to 7 at a time, so the
// totals do not tell a newcomer whether the mailbox had voted.
void add_vote(WriteTx& tx, const Poll& poll, const Voter& voter, int option);

// Works as `add_vote` does in a poll that asks for a number, where every answer waits. The marks
// are a vote's, with nothing of the group in them.
void add_answer(WriteTx& tx, const Poll& poll, const Voter& voter, const Answer& answer);

// Counts "same here" on the post with that serial as `add_vote` counts a vote, but an account's
// second does nothing. Returns the post's count.
int add_agreement(WriteTx& tx, const PostId& post, std::int64_t serial, const Voter& voter);

// Never asks about the mailbox, which another account may have had.
bool has_voted(ReadTx& tx, ThreadId thread, AccountId account);

}  // namespace breakroom::polls
