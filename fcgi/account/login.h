// What the ways in and out share with their JSON twins.
#pragma once

#include "fcgi/visit.h"
#include "lib/accounts/credentials.h"

namespace breakroom::web {

struct Arrival {
  accounts::Account account;
  bool is_banned = false;  // From the whole site: it must get no token.
};

// Checks the form's `login`, `password` and `totp`.
Arrival authenticate(Visit& visit);

// Makes an account from the form's `invite` and `password`.
accounts::Welcome join_by_invite(Visit& visit);

// Revokes the visit's token, if it has one.
void revoke_own_token(Visit& visit);

}  // namespace breakroom::web
