// A table's rows lie in the order in which they were written, and a dump keeps that order. Beside a
// mail gateway's log it would name each mailbox, and beside the staff's log each banned account.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/store/context.h"

namespace breakroom::actions {

// Both do what they can without holding the site up, and leave the rest to the next time.

// Writes those tables anew, in the order of their random keys.
void forget_row_order(db::Connection& connection);

// Until then: makes the rows of an account that was just written look like those of many others.
void hide_among_others(const Context& context, AccountId account);

}  // namespace breakroom::actions
