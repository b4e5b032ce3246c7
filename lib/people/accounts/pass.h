// A pass shows that a browser has been in an account before. It signs nobody in: it only gives its
// holder an allowance of wrong passwords of their own. It names no account, the server stores
// nothing of it, and it ends with the account's epoch, as the tokens do.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/store/context.h"

namespace breakroom::accounts {

Secret issue_pass(const Context& context, TokenId epoch, Days lifetime);

bool is_valid_pass(const Context& context, const Secret& pass, TokenId epoch);

}  // namespace breakroom::accounts
