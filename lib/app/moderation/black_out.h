// What blacking out a name would do, for a moderator to see first.
#pragma once

#include "lib/app/acts/acts.h"
#include "lib/moderation/reports.h"
#include "lib/prose/blackout/near.h"

namespace breakroom::acts {

inline constexpr int kMaxNearMatches = 200;

struct BlackOutPreview {
  struct Post {
    PostRef ref;
    std::string title;  // The thread's title.
    std::string html;
    std::vector<std::string> poll;
    std::vector<reports::Report> reports;  // Their notes are not blacked out yet.
    bool changes = false;
    std::map<std::string, std::string> descriptions;
  };

  struct Near : blackout::NearMatch {
    PostRef post;
    bool is_ticked = false;
  };

  std::vector<Post> posts;  // The chosen and the ticked ones, as they would be.
  // First the name itself in other posts of their first ten threads, and then its other forms.
  std::vector<Near> near_matches;
  bool has_more_near_matches = false;
};

// Takes the fields of the act. Until they have `reviewed`, the name is ticked wherever it stands.
BlackOutPreview preview_black_out(ReadTx& tx, const Staff& staff, const Fields& fields);

}  // namespace breakroom::acts
