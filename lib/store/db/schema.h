#pragma once

#include <functional>

#include "lib/store/transaction.h"

namespace breakroom::db {

class OldSchema : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The number of this release's last migration.
int schema_version();

// The number of the last migration that the database has had.
int applied_version(Tx& tx);

// Throws OldSchema if `version` is older than this release's. A newer one passes: a migration
// that an older release must not work with has to stop that release itself.
void require_schema(int version);

// Applies the missing migrations, each in a transaction under a lock. `finish` runs in that
// transaction, after the script of `version`. Returns how many it applied.
using Finish = std::function<void(WriteTx&, int version)>;
int migrate(const Context& context, const Finish& finish);

}  // namespace breakroom::db
