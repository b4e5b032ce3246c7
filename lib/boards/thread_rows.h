// From rows to lists of threads.
#pragma once

#include "lib/boards/reading.h"

namespace breakroom::boards {

// Reads id, title, pinned, locked and post_count from column `first` on.
Thread to_thread(const db::Row& row, int first);

int count_pages(int threads, int per_page);

struct BoardStamp {
  int pages = 1;
  std::int64_t modified = 0;
};

// Refuses a page past the last with `not_found`.
BoardStamp read_stamp(db::Tx& tx, const Board& board, int page, int per_page);

// A query for a page of the board's view. It takes the board's id, a limit and an offset.
std::string view_page(const Board& board);

// The threads that the query `chosen` gives as `v`, each with its opening post and its
// `last_replies`. It has the columns of a view and board_id.
std::vector<Thread> read_previews(db::Tx& tx, const std::string& chosen, const std::string& order,
                                  db::Params params);

}  // namespace breakroom::boards
