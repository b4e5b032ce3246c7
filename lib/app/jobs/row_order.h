// A table's rows lie in the order in which they were written, and a dump retains that order. Beside
// a mail gateway's log it would name each mailbox, and beside the staff's log each banned account.
#pragma once

#include "lib/store/context.h"

namespace breakroom::actions {

// Writes those tables anew, in the order of their random keys. A busy one waits for the next run.
void forget_row_order(db::Connection& connection);

}  // namespace breakroom::actions
