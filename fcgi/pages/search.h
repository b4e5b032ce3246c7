#pragma once

#include "fcgi/visit.h"
#include "lib/boards/search.h"

namespace breakroom::web {

// Searches for `q` in `board`, or in all that the visitor may read.
boards::Matches find_matches(Visit& visit);

}  // namespace breakroom::web
