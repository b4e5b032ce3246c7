// Full-text search, with the word forms of English and Russian.
#pragma once

#include "lib/forum/polls/response.h"
#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::search {

// kBest ranks the newest 1,000 matches and the newest 300 titles that match. Older ones follow,
// newest first.
BREAKROOM_NAMED_ENUM(Order, kNewest, kBest)

// Which posts to look at.
struct Scope {
  std::vector<BoardId> boards;
  std::optional<ThreadId> thread;
  std::optional<Date> from;  // Both days count.
  std::optional<Date> to;
  // How far the reader's clock is ahead of UTC as the first day begins, and as the last one ends.
  Minutes from_offset{0};
  Minutes to_offset{0};
};

struct Request {
  std::string typed;  // See Query.
  Scope scope;
  Order order = Order::kNewest;
  bool is_titles_only = false;
  bool is_one_for_each_thread = false;  // A thread's first match in `order` stands for it.
  int page = 1;
  // The last match of the page before. With it a page of all posts, newest first, needs no count
  // from the first match, and repeats nothing when posts have come since.
  std::optional<PostId> after;
};

struct Match {
  PostRef post;
  std::string title;  // The thread's title.
  std::string time;
  // Plain text from the post: every second piece is a word or a phrase that matched.
  std::vector<std::string> pieces;
  bool is_archived = false;
  polls::Response response;
};

struct Matches {
  std::vector<Match> posts;  // Up to 30.
  std::optional<int> next_page;
};

// A search that takes two seconds is refused.
Matches find(ReadTx& tx, const Request& request);

}  // namespace breakroom::search
