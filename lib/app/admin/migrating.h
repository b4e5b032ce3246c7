// Bringing a database to this release's schema, with the steps that need the keys.
#pragma once

#include <functional>

#include "lib/store/context.h"

namespace breakroom::actions {

// `keys` is called only if the database has members. Changes nothing that needs the keys if they
// are not this database's. Returns how many migrations it applied.
int migrate(const Config& config, db::Connection& connection,
            const std::function<crypto::Keys()>& keys);

}  // namespace breakroom::actions
