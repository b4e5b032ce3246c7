// Quotes, and the backlinks that they make.
#pragma once

#include "lib/boards/board.h"

namespace breakroom::boards {

struct Rendered {
  std::string html;
  std::vector<PostKey> quoted;
};

// A quote links only to a post that every reader of `board` may read. Any other stays text, as if
// its post did not exist; it makes no backlink either, which would tell that the author can read
// that board.
Rendered render_source(db::Tx& tx, const Board& board, int thread, const std::string& source);

void add_backlinks(db::Tx& tx, const PostKey& from, const std::vector<PostKey>& to);

}  // namespace breakroom::boards
