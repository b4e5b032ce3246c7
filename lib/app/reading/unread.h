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
  PostNumber last;
  Numbers unread;
  std::optional<PostNumber> new_pin;  // A reply that someone else has pinned.
  bool has_own_post = false;
  bool is_watched = false;
  // Only `read_news` gives these.
  std::string title;  // The opening post's start stands in for an empty one.
  std::string last_time;
  polls::Response response;

  std::int64_t count() const { return static_cast<std::int64_t>(unread.size()); }
  bool has_news() const { return !unread.empty() || new_pin; }
};

inline constexpr std::size_t kMostCountedThreads = 100;

class Unread {
 public:
  Unread(ReadTx& tx, const Follower& follower);

  // Newest first.
  const std::vector<PostId>& own() const { return own_; }

  // Leaves out a thread that the member may not read now. It looks each thread up only once.
  std::vector<ThreadNews> in_threads(const std::vector<ThreadId>& threads);

  // Gives the id of each thread that the member may read. It looks `others` up in the same go.
  std::vector<std::optional<ThreadId>> locate(const std::vector<PostRef>& threads,
                                              std::vector<ThreadId> others = {});

  // For each board, up to kMostCountedThreads that have unread posts, the latest first.
  std::map<BoardId, std::vector<ThreadId>> threads_on(const std::vector<BoardId>& boards);

 private:
  void look_up(std::vector<ThreadId> threads);

  ReadTx& tx_;
  const Follower& follower_;
  std::string marked_;  // A multirange.
  std::vector<PostId> own_;
  std::map<ThreadId, Numbers> own_by_thread_;
  std::map<ThreadId, std::optional<ThreadNews>> known_;
};

// For the marks on a list: those of these threads that have unread posts, or those of a board.
std::vector<ThreadNews> read_unread_among(ReadTx& tx, const Follower& follower,
                                          const std::vector<PostRef>& threads);
std::vector<ThreadNews> read_unread_on(ReadTx& tx, const Follower& follower, BoardId board);

}  // namespace breakroom::reading
