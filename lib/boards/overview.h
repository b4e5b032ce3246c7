// Threads at a glance: a board's catalog, and what is going on across boards.
#pragma once

#include "lib/boards/reading.h"

namespace breakroom::boards {

struct Summary {
  std::string board;
  int thread = 0;
  std::string title;
  std::string excerpt;  // Plain text.
  std::string time;     // Of its opening post.
  int post_count = 0;
  bool pinned = false;
  bool locked = false;
  std::optional<media::File> file;  // The opening post's first.
};

struct Catalog {
  std::vector<Summary> threads;  // In the board's order, 500 to a page.
  int pages = 1;
  std::int64_t modified = 0;  // As a BoardPage's.
};

// Refuses with `not_found`.
Catalog read_catalog(db::Tx& tx, const Board& board, int page);

// The most recently bumped threads of those boards.
std::vector<Summary> read_active_threads(db::Tx& tx, const std::vector<int>& board_ids, int limit);

// The same as a board's page, ten pages deep, with no regard to pins and no stamp.
BoardPage read_all_boards_page(db::Tx& tx, const std::vector<int>& board_ids, int page);

// The newest threads, each with its opening post alone.
std::vector<Thread> read_newest_threads(db::Tx& tx, const Board& board, int limit);

}  // namespace breakroom::boards
