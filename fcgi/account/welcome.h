// What the pages on the way in, and those of an account, share.
#pragma once

#include "fcgi/view/page.h"
#include "lib/actions/joining.h"

namespace breakroom::web {

enum class After { kJoining, kRecovery, kNewCode };

// Shows a login and a recovery code, this once. The second also signs the browser in.
Reply show_credentials(const Visit& visit, const accounts::Credentials& credentials, After after);
Reply show_new_account(const Visit& visit, const actions::NewAccount& account);

// A page on the way in, with the warning for a company's network.
Reply show_entrance(const Visit& visit, const Page& page);

// Fills parts/account_links.html.
void fill_account_links(const Page& page, db::Tx& tx, const Member& member);

}  // namespace breakroom::web
