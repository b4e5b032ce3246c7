// A second factor: six digits from an authenticator app.
#pragma once

#include "lib/site/site.h"

namespace breakroom::accounts {

bool has_totp(db::Tx& tx, std::int64_t account_id);

// The key to give the app, in base 32. It is the same until `enable_totp` accepts a code.
Secret offer_totp(const Site& site, db::Tx& tx, std::int64_t account_id);

// Revokes every token, so that each live one has passed the second factor.
void enable_totp(const Site& site, db::Tx& tx, std::int64_t account_id, const Secret& code);

// Refuses if the account has it on and the code is missing, wrong or used.
void check_totp(const Site& site, db::Tx& tx, std::int64_t account_id, const Secret& code);

void reset_totp(db::Tx& tx, std::int64_t account_id);

}  // namespace breakroom::accounts
