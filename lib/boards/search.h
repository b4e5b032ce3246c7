// Full-text search, in English and Russian.
#pragma once

#include "lib/boards/board.h"

namespace breakroom::boards {

struct Match {
  std::string board;
  int thread = 0;
  int post = 0;
  std::string title;  // Of its thread.
  std::string time;
  // Plain text from the post: every second piece is a word that matched.
  std::vector<std::string> pieces;
};

struct Matches {
  std::vector<Match> posts;  // Newest first, up to 30.
  std::optional<int> next_page;
};

inline constexpr int kMaxSearchPages = 10;

// `typed` takes words, "a phrase", or and -word. A query that takes two seconds is refused.
Matches search(db::Tx& tx, const std::vector<int>& board_ids, std::string_view typed, int page);

}  // namespace breakroom::boards
