// Lifting a file's block from the list of blocks, which works after the file itself is gone.
#pragma once

#include "lib/forum/filters/blocked_files.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::actions {

// Those that they may lift. Admins get all, but with no post of another's board.
std::vector<filters::Block> read_blocks(db::Tx& tx, const Staff& staff);

// Refuses with `not_blocked` unless it is one that they may lift.
void lift_block(const Context& context, const Staff& staff, const std::string& file);

}  // namespace breakroom::actions
