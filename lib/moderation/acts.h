// What staff do to published posts.
#pragma once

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

// As boards::lock_post, but nothing for a post that is gone.
std::optional<std::string> lock_if_there(db::Tx& tx, const PostKey& key);

// Does and logs the act on each post that still exists, or on none. Call
// media::settle_after_commit.
void carry_out(const Site& site, db::Tx& tx, const Staff& staff, const Order& order);

}  // namespace breakroom::moderation
