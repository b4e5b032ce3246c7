// The upkeep of the search index.
#pragma once

#include "lib/store/context.h"
#include "lib/store/db/db.h"

namespace breakroom::search {

// A GIN index never drops a word, so those of pruned and erased posts would pile up in it for good.
// The day's first caller, on any host, rebuilds it. Reads and writes go on meanwhile.
void renew_word_index(const Context& context);

}  // namespace breakroom::search
