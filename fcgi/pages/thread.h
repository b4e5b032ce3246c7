#pragma once

#include "fcgi/cache.h"
#include "lib/boards/post.h"

namespace breakroom::web {

// The path's thread as `draw` shows it, through the cache. A thread that is gone gets a 404 that
// nginx keeps in place of its page.
Reply cached_thread(Visit& visit, const std::function<Reply(const boards::Thread&)>& draw);

}  // namespace breakroom::web
