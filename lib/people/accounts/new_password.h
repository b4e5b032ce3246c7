// What a new password must be. Whoever steals the server can guess at it with no limit.
#pragma once

#include <functional>

#include "lib/store/crypto/secret.h"

namespace breakroom::accounts {

// Refuses a password that is too short, too long or easy to guess. Takes a few milliseconds at
// most.
void check_new_password(const Secret& password);

// Returns true if `check_new_password` would refuse it.
bool is_weak_password(const Secret& password);

// 78 random bits, such as "k3mq-7xtd-9vhe-2rwa". It passes `check_new_password`.
Secret generate_password();

// Returns the first of `draw`'s passwords that passes.
Secret generate_password(const std::function<Secret()>& draw);

}  // namespace breakroom::accounts
