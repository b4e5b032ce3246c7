// The upkeep of the search index.
#pragma once

#include "lib/store/db/db.h"

namespace breakroom::search {

// A GIN index never drops a word, so those of pruned and erased posts would pile up in it for good.
// The day's first caller, on any host, rebuilds it. Reads and writes go on meanwhile.
void renew_word_index(db::Connection& connection, Date today);

// kBusy: somebody else holds the backlog or one of its next posts, and nothing was done.
enum class Backlog { kRemains, kBusy, kDone };

// Indexes the newest 200 posts of the backlog again. A migration that changes what a word is fills
// the table `search_backlog`. No poster waits for this, no page changes, and any number of hosts
// may call it.
Backlog reindex_some(db::Connection& connection);

}  // namespace breakroom::search
