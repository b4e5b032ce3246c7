// Generated logins. The invite form has one before its account is made, so that the browser saves
// the password under it.
#pragma once

#include "lib/people/accounts/mailboxes.h"

namespace breakroom::accounts {

Secret new_login();

// Without the proof that the site made it, a sender could pick a login, or test whether one is
// used.
struct LoginOffer {
  Secret login;
  std::string proof;
};

// Stores nothing.
LoginOffer offer_login(const Context& context);

bool is_genuine(const Context& context, const LoginOffer& offer);

// Returns the offered login if it is genuine and free, and otherwise a new one.
Secret take_login(WriteTx& tx, const LoginOffer& offer);

}  // namespace breakroom::accounts
