#pragma once

#include "fcgi/visit.h"
#include "lib/accounts/account.h"

namespace breakroom::web {

// What the right password shows an account that is banned from the site.
Reply show_ban(const Visit& visit, const accounts::Account& account);

}  // namespace breakroom::web
