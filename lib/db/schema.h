#pragma once

#include "lib/db/db.h"

namespace breakroom::db {

class OldSchema : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The number of this release's last migration.
int schema_version();

// The number of the last migration that the database has had.
int applied_version(Tx& tx);

// Throws OldSchema if `version` is older than this release's. A newer one is fine: each migration
// keeps the release before it working.
void require_schema(int version);

// Applies the missing migrations, each in a transaction under a lock. Returns how many.
int migrate(Connection& connection);

}  // namespace breakroom::db
