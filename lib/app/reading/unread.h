// The one meaning of "unread": another's post that shows, has not been on the member's screen, and
// came after they last marked all as read.
#pragma once

#include <map>

#include "lib/app/reading/read_state.h"
#include "lib/forum/polls/response.h"

namespace breakroom::reading {

struct ThreadNews {
  ThreadId id;
  ThreadAddress address;
  std::string title;  // The opening post's start stands in for an empty one.
  PostNumber last;
  std::string last_time;
  Numbers unread;
  std::optional<PostNumber> new_pin;  // A reply that someone else has pinned.
  bool has_own_post = false;
  bool is_watched = false;
  polls::Response response;  // Only `read_news` gives it.

  std::int64_t count() const { return static_cast<std::int64_t>(unread.size()); }
  bool has_news() const { return !unread.empty() || new_pin; }
};

inline constexpr std::size_t kMostCountedThreads = 100;

class Unread {
 public:
  Unread(ReadTx& tx, const Follower& follower);

  // Newest first.
  const std::vector<PostId>& own() const { return own_; }

  // Leaves out a thread that the member may not read now. Those with news come first, and then the
  // latest.
  std::vector<ThreadNews> in_threads(const std::vector<ThreadId>& threads) const;

  // For each board, up to kMostCountedThreads that have unread posts, the latest first.
  std::map<BoardId, std::vector<ThreadId>> threads_on(const std::vector<BoardId>& boards) const;

 private:
  ReadTx& tx_;
  const Follower& follower_;
  std::string marked_;  // A multirange.
  std::vector<PostId> own_;
  std::map<ThreadId, Numbers> own_by_thread_;
};

// For the marks on a list: those of these threads that have unread posts, or those of a board.
std::vector<ThreadNews> read_unread_among(ReadTx& tx, const Follower& follower,
                                          std::vector<PostRef> threads);
std::vector<ThreadNews> read_unread_on(ReadTx& tx, const Follower& follower, BoardId board);

}  // namespace breakroom::reading
