// A thread read in another way than from first to last.
#pragma once

#include "lib/app/reading/threads.h"

namespace breakroom::reading {

inline constexpr int kSelectedPerPage = 50;

struct Selection {
  Thread thread;  // It has the posts of one page.
  int pages = 1;
  std::vector<PostNumber> answers;  // Those of them that are ranked as answers.
};

// With a `poster_id`, that poster's posts. Without one, the opening post and then the replies, the
// most agreed first. A reply that quotes an earlier one is an answer, and those come after all
// others. Refuses a page that has no posts.
Selection select_posts(ReadTx& tx, const ThreadHeader& header,
                       const std::optional<std::string>& poster_id, int page);

}  // namespace breakroom::reading
