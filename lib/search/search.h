// Full-text search, in English and Russian.
#pragma once

#include "lib/posts/key.h"

namespace breakroom::search {

struct Match {
  std::string board;
  ThreadId thread;
  PostId post;
  std::string title;  // Of its thread.
  std::string time;
  // Plain text from the post: every second piece is a word that matched.
  std::vector<std::string> pieces;
};

struct Matches {
  std::vector<Match> posts;  // Newest first, up to 30.
  std::optional<int> next_page;
};

inline constexpr int kMaxPages = 10;

// `typed` takes words, "a phrase", or and -word. A query that takes two seconds is refused.
Matches find(db::Tx& tx, const std::vector<BoardId>& board_ids, std::string_view typed, int page);

}  // namespace breakroom::search
