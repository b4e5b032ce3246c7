#pragma once

#include "lib/store/context.h"
#include "lib/store/db/db.h"

namespace breakroom::freshness {

// Refreshes the view of each board that has committed changes, and stamps the changed pages. Skips
// a board that another host is refreshing, and reports one that fails. Returns how many it
// refreshed. Call it at most once a second, or stamps run ahead of the clock and go unused.
int refresh_changed_boards(const Context& context);

}  // namespace breakroom::freshness
