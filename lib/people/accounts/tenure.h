// Since when an account has held its mailbox or its invite. An account has no time of day, so this
// counts in the serials of polls and posts.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::accounts {

// The serials of the last poll and the last post that came before it.
struct Tenure {
  std::int64_t last_older_poll = 0;
  std::int64_t last_older_post = 0;
  std::int64_t last_post_before_voice = 0;  // "Same here" uses this as votes use the poll's.
};

Tenure tenure_of(ReadTx& tx, AccountId id);

// Starts the tenure now. With `keeps_invite` it does so only for votes: the invite is no newer.
void begin_tenure(WriteTx& tx, AccountId id, bool keeps_invite);

}  // namespace breakroom::accounts
