#pragma once

#include "lib/store/db/db.h"

namespace breakroom::actions {

// A row carries the number of the transaction that wrote it, lies in the order of writing, and
// stays in its file once it is deleted. That would date each change of an account beside the posts.
// So these tables are written again in one transaction, and then in the order of their random keys.
// A busy one waits for the next run.
void forget_row_order(db::Connection& connection);

}  // namespace breakroom::actions
