#pragma once

#include "fcgi/guard.h"
#include "lib/app/search/search.h"

namespace breakroom::web {

// Searches for `q` in `board`, or in all that the viewer may read.
search::Matches find_matches(const Call& call, const Viewer& viewer);

}  // namespace breakroom::web
