// What staff do to published posts.
#pragma once

#include "lib/boards/post.h"
#include "lib/moderation/bans.h"

namespace breakroom::moderation {

inline constexpr int kMaxPostsAtOnce = 1000;

struct Order {
  std::string act;  // A name from the table in acts.cpp.
  std::vector<PostKey> posts;
  std::string file;   // For an act on files, the name of one. Without it, all of each post's.
  std::string name;   // To black out.
  Sentence sentence;  // For a ban or a warning.
};

// Does and logs the act on each post that still exists, or on none. Call
// media::settle_after_commit.
void carry_out(const Site& site, db::Tx& tx, const Staff& staff, const Order& order);

// Posts that are deleted or have a deleted file, and can still be restored. The newest 200.
std::vector<boards::Post> list_deleted(db::Tx& tx, const std::vector<int>& board_ids);

// Purges what was deleted over 7 days ago.
void purge_expired(db::Tx& tx);

}  // namespace breakroom::moderation
