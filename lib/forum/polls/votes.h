// Votes in polls. The site stores the totals, and a mark for each vote that only the voter's author
// key can make. It never stores who chose what.
#pragma once

#include "lib/forum/polls/number_counts.h"
#include "lib/store/crypto/author_key.h"
#include "lib/store/transaction.h"

namespace breakroom::polls {

std::string vote_mark(const crypto::AuthorKey& voter, std::int64_t poll_serial);

// Options count from 1. These two refuse a second vote.
void add_vote(WriteTx& tx, const Poll& poll, const crypto::AuthorKey& voter, int option);
void add_answer(WriteTx& tx, const Poll& poll, const crypto::AuthorKey& voter,
                const Answer& answer);

bool has_voted(ReadTx& tx, ThreadId thread, const crypto::AuthorKey& voter);

}  // namespace breakroom::polls
