// What the act kBlackOut would do, for a moderator to see first.
#pragma once

#include "lib/app/moderation/moderation.h"
#include "lib/moderation/reports.h"
#include "lib/prose/blackout/near.h"

namespace breakroom::actions {

inline constexpr int kMaxNearMatches = 200;

// With its name and near matches cleaned, as the act expects them.
PostActRequest with_checked_names(PostActRequest request);

struct BlackOutPreview {
  struct Post {
    PostRef ref;
    std::string title;  // Of its thread.
    std::string html;
    std::vector<std::string> poll;
    std::vector<reports::Report> reports;  // As they are now.
    bool changes = false;
  };
  struct Near : blackout::NearMatch {
    PostRef post;
    bool is_ticked = false;
  };

  std::vector<Post> posts;  // The request's, and those of its near matches, as they would be.
  std::vector<Near> near_matches;  // In the request's posts first, then in their first ten threads.
  bool has_more_near_matches = false;
};

// Changes nothing.
BlackOutPreview preview_black_out(const Context& context, const Staff& staff,
                                  const PostActRequest& typed);

}  // namespace breakroom::actions
