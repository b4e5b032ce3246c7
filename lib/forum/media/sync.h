// Keeps the store in step with the database. The table `unsettled_files` is its queue.
#pragma once

#include "lib/forum/media/store.h"
#include "lib/store/faults.h"

namespace breakroom::media {

// Serves, withholds or removes each file whose row has changed. One that cannot be moved is
// reported, and tried again by a call some seconds later.
void sync_files(db::Connection& connection, const Store& store);

void queue_all_files(db::Tx& tx);
// Those that nobody may fetch, in case they were withheld while another folder stood in for the
// store.
void queue_withheld_files(db::Tx& tx);

// Removes files that have no row, and the folders of dead jobs. Returns how many.
int remove_orphans(db::Connection& connection, const Store& store, faults::Run& run);

}  // namespace breakroom::media
