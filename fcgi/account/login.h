#pragma once

#include "fcgi/visit.h"

namespace breakroom::web {

struct Arrival {
  accounts::Account account;
  bool is_banned = false;  // From the whole site: it must get no token.
};

// Checks the form's `login`, `password` and `totp`.
Arrival authenticate(Visit& visit);

// Revokes the visit's token, if it has one.
void revoke_own_token(Visit& visit);

}  // namespace breakroom::web
