#pragma once

#include "fcgi/call.h"
#include "lib/people/accounts/account.h"

namespace breakroom::web {

// What the right password shows an account that is banned from the site.
Reply show_ban(const Call& call, const accounts::Account& account);

}  // namespace breakroom::web
