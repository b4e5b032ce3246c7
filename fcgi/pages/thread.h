#pragma once

#include "fcgi/cache.h"
#include "lib/reading/threads.h"

namespace breakroom::web {

// The path's thread as `render` shows it, through the cache. A thread that is gone gets a 404 that
// nginx keeps in place of its page.
Reply cached_thread(Visit& visit, const Viewer& viewer, const Board& board,
                    const std::function<Reply(const reading::Thread&)>& render);

}  // namespace breakroom::web
