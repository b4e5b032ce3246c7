#pragma once

#include "fcgi/cache.h"
#include "lib/app/reading/selections.h"

namespace breakroom::web {

using RenderThread = std::function<Reply(ReadTx&, const reading::Thread&)>;

// These give the path's thread through the cache. A thread that is gone gets a 404 that nginx
// caches in place of its page.

// Serves the thread's opening post and its last 50 replies.
Reply cached_thread_end(Call& call, const Viewer& viewer, const Board& board,
                        const RenderThread& render);

// A page of the posts of the path's poster or, if it names none, of the most agreed.
Reply cached_selection(Call& call, const Viewer& viewer, const Board& board,
                       const std::function<Reply(const reading::Selection&)>& render);

// How a whole thread is written. A large one is read and written a part at a time.
struct ThreadFormat {
  RenderThread first_part;
  std::string_view end_of_posts;  // Its last place in that reply is where later parts go.
  std::function<std::string(const std::vector<reading::Post>&)> later_part;
  int most_backlinks = reading::kBacklinksOnPages;
};

Reply cached_thread(Call& call, const Viewer& viewer, const Board& board,
                    const ThreadFormat& format);

}  // namespace breakroom::web
