#pragma once

#include "fcgi/call.h"
#include "lib/app/reading/threads.h"

namespace breakroom::web {

// A page of the catalog in the query's order `sort`, with only the threads whose title or excerpt
// has each word of its `q`.
reading::ListPage<reading::Summary> read_filtered_catalog(const Call& call, const Board& board);

}  // namespace breakroom::web
