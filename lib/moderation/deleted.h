// What staff have deleted, for as long as it can be restored.
#pragma once

#include "lib/boards/post.h"
#include "lib/db/db.h"

namespace breakroom::moderation {

// Posts that are deleted or have a deleted file, and can still be restored. The newest 200.
std::vector<boards::Post> list_deleted(db::Tx& tx, const std::vector<int>& board_ids);

// Purges what was deleted over 7 days ago.
void purge_expired(db::Tx& tx);

}  // namespace breakroom::moderation
