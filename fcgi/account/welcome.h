#pragma once

#include "fcgi/view/page.h"
#include "lib/accounts/credentials.h"

namespace breakroom::web {

enum class Occasion { kJoined, kRecovered, kNewCode };

// Shows a login and a recovery code, this once.
Reply show_welcome(const Visit& visit, const accounts::Welcome& welcome, Occasion occasion);

// A page on the way in, with the warning for a company's network.
Reply show_entrance(Visit& visit, const Page& page);

}  // namespace breakroom::web
