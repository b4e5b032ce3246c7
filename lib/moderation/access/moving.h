// Which boards a thread may move between.
#pragma once

#include "lib/base/refusal/codes.h"
#include "lib/moderation/access/board.h"

namespace breakroom::access {

// Returns nothing if the boards have the same readers, or the move is from public to members only.
std::optional<Code> refusal_of_move(ReadTx& tx, const Board& from, const Board& to);

}  // namespace breakroom::access
