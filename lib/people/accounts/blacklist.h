// Revoked tokens, kept until they would have expired.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/store/context.h"

namespace breakroom::accounts {

void add_to_blacklist(const Context& context, db::Tx& tx, const std::vector<TokenId>& ids);

// The ids' numbers, in ascending order.
std::vector<std::int64_t> read_blacklist(db::Tx& tx);

void expire_blacklist(db::Tx& tx, Date today);

}  // namespace breakroom::accounts
