// What the pages on the way in, and those of an account, share.
#pragma once

#include "fcgi/view/page.h"
#include "lib/access/reading.h"

namespace breakroom::web {

// A page on the way in, with its destination and the warning for a company's network.
Reply show_entrance(const Visit& visit, const Page& page);

// Fills parts/account_links.html.
void fill_account_links(const Page& page, db::Tx& tx, const Member& member);

}  // namespace breakroom::web
