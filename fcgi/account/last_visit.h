// How far a member has read, and which threads they watch. Their browser keeps both, in cookies.
#pragma once

#include "fcgi/visit.h"
#include "lib/access/reading.h"
#include "lib/reading/news.h"

namespace breakroom::web {

inline constexpr std::size_t kMostWatched = 100;

using reading::LastVisit;

// Of one size, and for that account alone. Any other text opens as nothing.
std::string seal_visit(const Visit& visit, AccountId account, const LastVisit& last);
std::optional<LastVisit> open_visit(const Visit& visit, AccountId account, std::string_view sealed);

std::optional<LastVisit> presented_visit(const Visit& visit, AccountId account);
Reply with_visit(const Visit& visit, Reply reply, const std::string& sealed);

// Oldest first. static/js/watched.js reads and writes the same cookie.
std::vector<PostRef> presented_watched(const Visit& visit);
Reply with_watched(const Visit& visit, Reply reply, const std::vector<PostRef>& threads);

Reply without_visit(const Visit& visit, Reply reply);
Reply without_watched(const Visit& visit, Reply reply);

reading::Follower follower_of(db::Tx& tx, const Reader& reader, const std::vector<Board>& boards,
                              std::vector<PostRef> watched, reading::Serial since);

}  // namespace breakroom::web
