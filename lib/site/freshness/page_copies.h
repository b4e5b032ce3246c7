// The folder in which a host's workers leave the pages that they have just rendered: see
// fcgi/page_copy.h. A file's mtime is when its page was last known to be current.
#pragma once

#include "lib/base/config/config.h"
#include "lib/base/files/files.h"

namespace breakroom::freshness {

inline files::Path page_copies_folder(const Config& config) {
  return config.paths.snapshot / "pages";
}

// Leaves only copies of the last 20 seconds: the newest, and as many more as fit in 48 MB.
void sweep_page_copies(const Config& config);

}  // namespace breakroom::freshness
