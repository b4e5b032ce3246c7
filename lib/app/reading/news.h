// What is new for one member.
#pragma once

#include "lib/app/reading/unread.h"
#include "lib/moderation/access/board.h"

namespace breakroom::reading {

struct ReplyNews {
  PostRef post;
  std::string title;    // The thread's title.
  std::string excerpt;  // Plain text.
  std::string time;
  bool is_unread = false;
};

struct BoardNews {
  std::string name;
  std::string title;
  std::size_t unread = 0;           // Threads with unread posts, up to kMostCountedThreads.
  std::vector<ThreadNews> threads;  // The latest of them that the member does not follow.
  bool has_more = false;            // Some are in no list.
};

// Each list has the unread first.
struct News {
  std::vector<ReplyNews> replies;
  std::vector<ThreadNews> threads;  // The watched threads, and the latest that they wrote in.
  std::vector<BoardNews> boards;
  Numbers serials;               // Of all that these news cover.
  std::vector<PostRef> watched;  // Each has its present address.
};

News read_news(ReadTx& tx, const Follower& follower);

// The little that every open page asks for.
struct Glance {
  std::vector<PostRef> own;  // Their latest posts on boards that they may read, newest first.
  // How many other threads have news: of those that they follow, and those that quote them.
  std::size_t waiting = 0;
  std::optional<ThreadNews> open;
};

// `open` is the thread that the page shows.
Glance read_glance(ReadTx& tx, const Follower& follower, const std::optional<PostRef>& open);

}  // namespace breakroom::reading
