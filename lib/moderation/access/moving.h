// Which boards a thread may move between.
#pragma once

#include "lib/base/refusal/codes.h"
#include "lib/moderation/access/board.h"

namespace breakroom::access {

// Nothing if the boards have the same readers, or the move is from a public one to a members' one.
std::optional<Code> refusal_of_move(ReadTx& tx, const Board& from, const Board& to);

}  // namespace breakroom::access
