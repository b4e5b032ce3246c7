#pragma once

#include "fcgi/visit.h"
#include "lib/reading/threads.h"

namespace breakroom::web {

// A page of the catalog in the query's order `sort`, with only the threads whose title or excerpt
// has each word of its `q`.
reading::ListPage<reading::Summary> read_filtered_catalog(const Visit& visit, const Board& board);

}  // namespace breakroom::web
