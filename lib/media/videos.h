// The queue of videos to convert, which is the rows of `files` in that state.
#pragma once

#include "lib/config/config.h"
#include "lib/db/db.h"

namespace breakroom::media {

// Converts the shortest video that nobody else is converting. Returns false if there is none.
// A video fails for good after three failures; a restart is not one.
bool convert_next_video(const Config& config, db::Connection& connection);

}  // namespace breakroom::media
