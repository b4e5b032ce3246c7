#pragma once

#include "fcgi/guard.h"
#include "lib/search/search.h"

namespace breakroom::web {

// Searches for `q` in `board`, or in all that the visitor may read.
search::Matches find_matches(const Visit& visit, const Viewer& viewer);

}  // namespace breakroom::web
