// How far a member has read, and which threads they watch. Their browser stores both, in cookies.
#pragma once

#include "fcgi/call.h"
#include "lib/app/reading/news.h"
#include "lib/moderation/access/reading.h"

namespace breakroom::web {

inline constexpr std::size_t kMostWatched = 100;

using reading::LastVisit;

// A sealed visit has one size, and opens for that account alone. Any other text opens as nothing.
std::string seal_visit(const Call& call, AccountId account, const LastVisit& last);
std::optional<LastVisit> open_visit(const Call& call, AccountId account, std::string_view sealed);

std::optional<LastVisit> presented_visit(const Call& call, AccountId account);
Reply with_visit(const Call& call, Reply reply, const std::string& sealed);

// Lists the oldest first. static/js/watched.js reads and writes the same cookie.
std::vector<PostRef> presented_watched(const Call& call);
Reply with_watched(const Call& call, Reply reply, const std::vector<PostRef>& threads);

Reply without_visit(const Call& call, Reply reply);
Reply without_watched(const Call& call, Reply reply);

}  // namespace breakroom::web
