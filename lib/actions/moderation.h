// What staff do to published posts. acts.h lists the acts.
#pragma once

#include "lib/actions/acts.h"
#include "lib/actions/bans.h"
#include "lib/actions/consent.h"

namespace breakroom::actions {

inline constexpr int kMaxPostsAtOnce = 1000;

// One more spelling to black out, in one post.
struct NameInPost {
  PostRef post;
  std::string name;
};

struct PostActRequest {
  Act act;
  std::vector<PostRef> posts;
  std::optional<std::string> file;       // The name of one. Without it, all of each post's.
  std::string name;                      // To black out.
  std::vector<NameInPost> near_matches;  // To black out too. Their posts need not be in `posts`.
  BanRequest ban;                        // Its reason serves a warning too.
  Consent consent;
};

// Does and logs the act on each post that still exists, or on none. Where there is nothing to do,
// nothing is logged.
void act_on_posts(const Context& context, const Staff& staff, const PostActRequest& request);

}  // namespace breakroom::actions
