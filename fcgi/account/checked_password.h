// The sign-in form asks for a second factor only once the password is found right and the account
// has one. That form holds the password sealed, so that nobody types it twice. Nothing is stored.
#pragma once

#include "fcgi/call.h"

namespace breakroom::web {

// Returns the value for the field `checked_password`. It works for ten minutes, with this login.
std::string seal_checked_password(const Call& call);

// Returns the field `password`, or else what `checked_password` holds. Refuses a stale one.
Secret sent_password(const Call& call);

}  // namespace breakroom::web
