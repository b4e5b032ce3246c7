// What a member has read. Their browser keeps it, and the server stores nothing of it.
#pragma once

#include "lib/base/numbers.h"
#include "lib/forum/posts/ids.h"
#include "lib/moderation/access/reading.h"
#include "lib/store/transaction.h"

namespace breakroom::reading {

// What of one thread has been on screen.
struct Seen {
  Numbers posts;
  std::optional<PostNumber> pin;  // The reply that was last seen in the pinned place.

  friend bool operator==(const Seen&, const Seen&) = default;
};

// It has serials and ids, which would tell how busy the private boards are. So it leaves the server
// only sealed.
struct ReadState {
  Numbers marked;  // The serials of all that there was when the member marked all as read.
  std::vector<std::pair<ThreadId, Seen>> threads;  // The one that was read last comes last.

  Seen seen_in(ThreadId thread) const;
};

// It has room for about 230 threads.
inline constexpr std::size_t kMostPackedBytes = 2047;
std::string pack(const ReadState& state);
ReadState unpack(const std::string& packed);

struct Follower {
  // It follows those of `all` that the reader may read.
  Follower(const Reader& who, crypto::AuthorKey own_key, const std::vector<Board>& all);

  struct FollowedBoard {
    BoardId id;
    std::string name;
    std::string title;
  };
  const FollowedBoard* find_board(BoardId id) const;
  std::vector<BoardId> board_ids() const;
  // If a thread has this id, the address leads to it. Else only `locate_threads` can tell.
  std::optional<ThreadId> likely_id(const PostRef& thread) const;

  Reader reader;
  crypto::AuthorKey key;
  std::vector<FollowedBoard> boards;  // By name.
  std::vector<PostRef> watched;       // Any address that a thread has had will do.
  ReadState read;
};

// Gives each thread that the follower may read now its present address, and its id.
std::vector<std::optional<ThreadId>> locate_threads(ReadTx& tx, const Follower& follower,
                                                    std::vector<PostRef>& threads);

// The serials of the posts and pins that have been committed. One can commit after another with a
// higher serial, so the latest gaps stay open.
Numbers serials_so_far(ReadTx& tx);

// These three may be repeated, and in any order.

// If there is then no room, it forgets threads that were read long ago, and followed ones last.
// Returns false if the state had it all.
bool add_seen(ReadTx& tx, Follower& follower, std::vector<std::pair<PostRef, Seen>> seen);
// Counts every post that the thread has now as seen, and its pin.
void add_whole_thread(ReadTx& tx, Follower& follower, const PostRef& thread);
void add_mark(ReadTx& tx, Follower& follower, const Numbers& serials);

// A restore from a backup takes the serials back, and a mark must not cover the posts to come.
// Returns true if it dropped any.
bool drop_future_serials(ReadTx& tx, Numbers& serials);

}  // namespace breakroom::reading
