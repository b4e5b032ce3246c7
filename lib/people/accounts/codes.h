// The mailed codes that prove a mailbox. Each works once.
#pragma once

#include "lib/people/mail/address.h"
#include "lib/store/transaction.h"

namespace breakroom::accounts {

inline constexpr Minutes kCodeLifetime{30};
inline constexpr std::int64_t kCodeTries = 5;

Secret new_code(WriteTx& tx, const Email& email);

// A slow gateway can deliver a code after the next was asked for, so each live one works, and a
// wrong try counts against them all. A right one ends them all.
bool try_code(WriteTx& tx, const Email& email, const Secret& code);

void expire_codes(WriteTx& tx, Time now);

}  // namespace breakroom::accounts
