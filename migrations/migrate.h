// Bringing a database to this release's schema, with the steps that need the keys.
#pragma once

#include "lib/store/context.h"

namespace breakroom::migrations {

// Changes nothing that needs the keys if they are not this database's. Returns how many migrations
// it applied.
int migrate(const Context& context);

}  // namespace breakroom::migrations
