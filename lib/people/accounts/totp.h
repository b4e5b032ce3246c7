// A second factor: six digits from an authenticator app.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/store/sealed.h"

namespace breakroom::accounts {

bool has_totp(ReadTx& tx, AccountId id);

// The key to give the app, in base 32. It is the same until `enable_totp` accepts a code.
Secret pending_totp_key(WriteTx& tx, AccountId id);

void enable_totp(WriteTx& tx, AccountId id, const Secret& code);

// Refuses if the account has it on and the code is missing, wrong or used.
void check_totp(WriteTx& tx, AccountId id, const Secret& code);

void remove_totp(WriteTx& tx, AccountId id);

inline constexpr sealed::Table kSealedTotpKeys{"second_factors", "totp"};

}  // namespace breakroom::accounts
