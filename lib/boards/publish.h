// Puts a post on its board. lib/posting decides whether its author may.
#pragma once

#include "lib/boards/board.h"

namespace breakroom::boards {

struct Content {
  std::string title;
  std::string source;
  bool sage = false;
  std::string badge;
  bool by_opener = false;
  bool by_staff = false;  // Such a post passes a lock.
  std::vector<std::string> poll;
};

struct Author {
  std::int64_t account_id = 0;
  std::string form_hash;
};

// Refuses if the board is read-only, or the thread is gone, locked or full.
void require_open(db::Tx& tx, const Board& board, std::optional<int> thread, bool by_staff);

// A reply or, without `thread`, a new thread, which prunes the board to its cap. Refuses as
// `require_open` does. Call media::settle_after_commit for a new thread.
PostKey publish(db::Tx& tx, const Board& board, std::optional<int> thread, const Content& content,
                const Author& author);

}  // namespace breakroom::boards
