// What staff do to published posts. acts.h lists the acts.
#pragma once

#include "lib/app/consent.h"
#include "lib/app/moderation/acts.h"
#include "lib/app/moderation/bans.h"
#include "lib/forum/posts/posts.h"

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
  BanRequest ban;                        // Its reason serves a warning or a deletion too.
  std::string title;                     // The thread's new one.
  std::string original;                  // The address of the thread that it repeats.
  bool is_undo = false;                  // A restored post then gets its reports back.
  Consent consent;
};

struct ChangedPost {
  PostRef ref;
  posts::LockedPost before;
  // Of an act that bans: whether the post had earned one before, and whether it got these terms.
  bool had_ban = false;
  bool has_new_terms = false;
};

// Does and logs the act on each post that still exists, or on none. Where there is nothing to do,
// nothing is logged.
std::vector<ChangedPost> act_on_posts(const Context& context, const Staff& staff,
                                      const PostActRequest& typed);

}  // namespace breakroom::actions
