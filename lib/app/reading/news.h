// What is new for one member. Nothing of it is stored: the caller says how far they had read.
#pragma once

#include "lib/forum/posts/key.h"
#include "lib/moderation/access/board.h"
#include "lib/store/context.h"

namespace breakroom::reading {

// Later posts have higher ones, on any board. It would tell a reader how busy the private boards
// are, so it leaves the server only sealed.
using Serial = std::int64_t;

Serial newest_serial(db::Tx& tx);

struct LastVisit {
  Serial since = 0;  // Where the news of that visit began,
  Serial shown = 0;  // and where they ended.
  Time time;         // When it last showed them.

  // The visit after a look at the news. It goes on until half an hour passes without one, so a
  // reload shows the same news, and more.
  LastVisit after_look(Serial newest, Time now) const;
};

struct Follower {
  AccountId account;
  std::vector<Board> boards;  // Those that they may read.
  std::vector<PostRef> watched;
  Serial since = 0;  // Others' posts after this one are unread.
};

// Gives each thread that has moved to one of `boards`, or whose board was renamed, its new address.
std::vector<PostRef> follow_watched(db::Tx& tx, const std::vector<Board>& boards,
                                    std::vector<PostRef> watched);

struct ReplyNews {
  PostRef post;
  std::string title;    // Of its thread.
  std::string excerpt;  // Plain text.
  std::string time;
  bool is_unread = false;
};

struct ThreadNews {
  ThreadId key;
  std::string board;
  std::string title;  // Or else the start of its opening post.
  std::string last_time;
  int unread = 0;
  PostNumber first_unread;  // Or else the last post.
  PostNumber last_unread;   // The same.
  bool has_own_post = false;
  bool is_watched = false;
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
  std::vector<ThreadNews> threads;  // Those that they watch, and the latest that they wrote in.
  std::vector<BoardNews> boards;
};

News read_news(const Context& context, db::Tx& tx, const Follower& follower);

// The little that every open page asks for. Its work is bounded, however much the member wrote.
struct Glance {
  std::vector<PostRef> own;      // Their latest posts on boards that they may read, newest first.
  std::vector<PostRef> waiting;  // The last unread post of each thread that they follow or are
                                 // quoted in.
};

Glance read_glance(const Context& context, db::Tx& tx, const Follower& follower);

}  // namespace breakroom::reading
