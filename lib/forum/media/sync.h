// Makes the store follow the database. The table `unsettled_files` is its queue.
#pragma once

#include "lib/forum/media/store.h"
#include "lib/store/context.h"
#include "lib/store/faults.h"
#include "lib/store/transaction.h"

namespace breakroom::media {

// Serves, withholds or removes each file whose row has changed. One that cannot be moved is
// reported, and tried again by a call some seconds later.
void sync_files(const Context& context);

// This library's writers call these. `link_public_after_commit` lets nginx serve the files of the
// boards that are public then, and of no others. If either fails, the refresher does what is left.
void sync_after_commit(WriteTx& tx);
void link_public_after_commit(WriteTx& tx);

void queue_all_files(WriteTx& tx);
// Queues the files that nobody may fetch: they may have been withheld in a stand-in for the store.
void queue_withheld_files(WriteTx& tx);

// Removes files that have no row, and the folders of dead jobs. Returns how many.
int remove_orphans(const Context& context, faults::Run& run);

}  // namespace breakroom::media
