// Forgetting accounts and addresses.
#pragma once

#include "lib/site/site.h"

namespace breakroom::accounts {

// Its tokens and unused invites die, and its links to posts go.
void delete_account(const Site& site, db::Tx& tx, std::int64_t account_id);

// Erases the address if no account hangs on it, unless the law obliges the operator to keep it.
void release_mailbox(const Site& site, db::Tx& tx, std::int64_t mailbox_id);

// Drops codes, revocations, closed accounts and addresses whose time is up.
void expire_accounts(const Site& site, db::Tx& tx);

}  // namespace breakroom::accounts
