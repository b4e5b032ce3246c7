// Revoked tokens, stored until they would have expired.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::accounts {

void add_to_blacklist(WriteTx& tx, const std::vector<TokenId>& ids);

// The ids' numbers, in ascending order.
std::vector<std::int64_t> read_blacklist(ReadTx& tx);

void expire_blacklist(WriteTx& tx, Date today);

}  // namespace breakroom::accounts
