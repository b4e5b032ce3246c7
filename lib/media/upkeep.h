// Keeps the store in step with the database.
#pragma once

#include "lib/media/store.h"
#include "lib/site/site.h"

namespace breakroom::media {

// Serves, withholds or removes each file whose row has changed.
void settle_files(db::Connection& connection, const Store& store);

// For whoever has just committed such a change. A failure is only logged: the change stands, and
// the refresher settles what is left.
void settle_after_commit(const Site& site);

// Removes files that have no row, and the folders of dead jobs. Returns how many.
int remove_orphans(db::Connection& connection, const Store& store);

}  // namespace breakroom::media
