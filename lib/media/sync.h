// Keeps the store in step with the database. The table `unsettled_files` is its queue.
#pragma once

#include "lib/db/db.h"
#include "lib/media/store.h"

namespace breakroom::media {

// Serves, withholds or removes each file whose row has changed.
void sync_files(db::Connection& connection, const Store& store);

void queue_all_files(db::Tx& tx);

// Removes files that have no row, and the folders of dead jobs. Returns how many.
int remove_orphans(db::Connection& connection, const Store& store);

}  // namespace breakroom::media
