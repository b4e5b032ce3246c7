// What is new for one member. Nothing of it is stored: the caller says how far they had read.
#pragma once

#include "lib/forum/polls/response.h"
#include "lib/forum/posts/ids.h"
#include "lib/moderation/access/board.h"
#include "lib/moderation/access/reading.h"
#include "lib/store/transaction.h"

namespace breakroom::reading {

// A later post has a higher serial, on any board. That would tell a reader how busy the private
// boards are, so it leaves the server only sealed.
using Serial = std::int64_t;

Serial newest_serial(ReadTx& tx);

struct LastVisit {
  Serial since = 0;  // Where the news of that visit began,
  Serial shown = 0;  // and where they ended.
  Time time;         // When it last showed them.

  // The visit after a look at the news. It goes on until half an hour passes without one, so a
  // reload shows the same news, and more.
  LastVisit after_look(Serial newest, Time now) const;
};

struct Follower {
  Reader reader;
  crypto::AuthorKey key;
  std::vector<PostRef> watched;  // Any address that a thread has had will do.
  Serial since = 0;              // Others' posts after this one are unread.
};

// Gives each thread that has moved to a board that the reader may read, or whose board was renamed,
// its new address.
std::vector<PostRef> follow_watched(ReadTx& tx, const Reader& reader, std::vector<PostRef> watched);

struct ReplyNews {
  PostRef post;
  std::string title;    // The thread's title.
  std::string excerpt;  // Plain text.
  std::string time;
  bool is_unread = false;
};

struct ThreadNews {
  ThreadId id;
  ThreadAddress address;
  std::string title;  // The opening post's start stands in for an empty one.
  std::string last_time;
  int unread = 0;
  PostNumber first_unread;  // With nothing unread, this is the last post.
  PostNumber last_unread;   // With nothing unread, this is the last post.
  bool has_own_post = false;
  bool is_watched = false;
  std::optional<PostNumber> new_pin;  // A reply that someone else has pinned since.
  polls::Response response;

  bool has_news() const { return unread > 0 || new_pin; }
};

inline constexpr int kMostCountedThreads = 100;

struct BoardNews {
  std::string name;
  std::string title;
  int unread = 0;                   // Threads that were bumped, up to kMostCountedThreads.
  std::vector<ThreadNews> threads;  // The latest of them that the member does not follow.
};

// Each list has the unread first.
struct News {
  std::vector<ReplyNews> replies;
  std::vector<ThreadNews> threads;  // The watched threads, and the latest that they wrote in.
  std::vector<BoardNews> boards;
  Serial newest = 0;             // Where these news end.
  std::vector<PostRef> watched;  // Each has its present address.
};

News read_news(ReadTx& tx, const Follower& follower);

// The little that every open page asks for. Its work is bounded, however much the member wrote.
struct Glance {
  std::vector<PostRef> own;      // Their latest posts on boards that they may read, newest first.
  std::vector<PostRef> waiting;  // The last unread post of each thread that they follow or are
                                 // quoted in.
  std::vector<PostRef> pinned;   // The newly pinned replies of the threads that they follow.
};

Glance read_glance(ReadTx& tx, const Follower& follower, const std::vector<Board>& boards);

}  // namespace breakroom::reading
