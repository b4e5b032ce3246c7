#pragma once

#include "lib/boards/board.h"

namespace breakroom::moderation {

// `text` with a bar of one length in place of each `name`, whatever its case and spacing.
std::string black_out(const std::string& text, const std::string& name);

// Does so for good in a post's source, HTML, title and poll. Returns false if the name is in none.
bool black_out_post(db::Tx& tx, const boards::Board& board, const PostKey& key,
                    const std::string& name);

}  // namespace breakroom::moderation
