// Erasures from before the table `erasures`, when each was a sealed link.
#pragma once

#include <string>
#include <vector>

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::migrations {

// Takes each link's note, such as "post 1 7 3" or "all_links 42", and the posts that still have an
// authorship. A note that names an account does not say which posts went with it. If there is one,
// all that is missing now counts as erased, whoever or whatever took it.
void convert_erasures(WriteTx& tx, const std::vector<std::string>& notes,
                      const std::vector<PostId>& linked_posts);

}  // namespace breakroom::migrations
