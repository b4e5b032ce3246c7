// Bringing a database to this release's schema, with the steps that need the keys.
#pragma once

#include "lib/store/context.h"

namespace breakroom::migrations {

// Changes nothing that needs the keys if they are not this database's. Returns how many migrations
// it applied. A database that has no disclosure key gets the inherited one, or else a new one: see
// lib/store/disclosure_keys.h.
int migrate(const Context& context,
            const std::optional<std::string>& inherited_disclosure_key = {});

}  // namespace breakroom::migrations
