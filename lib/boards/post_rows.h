// From rows to posts.
#pragma once

#include "lib/boards/reading.h"

namespace breakroom::boards {

// The columns that `to_post` reads, of a table called `p`.
inline constexpr const char* kPostColumns =
    "p.id, p.created_at, p.html, p.badge, p.poster_id, p.by_opener, p.by_staff, p.hidden";
inline constexpr int kPostColumnCount = 8;

Post to_post(const db::Row& row, const std::string& board, int board_id, int thread);

// For a row that goes on with the board's name, the board's id and the thread's.
Post to_post(const db::Row& row);

// Adds their files, backlinks and polls: one query for each, however many the posts. No two may
// share a key.
void complete_posts(db::Tx& tx, const std::vector<Post*>& posts, Sight sight);

// Keys as three arrays, for `unnest`.
struct KeyColumns {
  explicit KeyColumns(const std::vector<PostKey>& keys);

  std::vector<int> boards;
  std::vector<int> threads;
  std::vector<int> posts;
};

}  // namespace breakroom::boards
