// The threads that a member watches, in a cookie. static/js/watched.js reads and writes it too.
#pragma once

#include "fcgi/call.h"

namespace breakroom::web {

inline constexpr std::size_t kMostWatched = 100;

// Lists the oldest first.
std::vector<PostRef> presented_watched(const Call& call);
Reply with_watched(const Call& call, Reply reply, const std::vector<PostRef>& threads);
Reply without_watched(const Call& call, Reply reply);

}  // namespace breakroom::web
