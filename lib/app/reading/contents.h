// What posts say, as it was written.
#pragma once

#include <map>

#include "lib/forum/posts/posts.h"

namespace breakroom::reading {

// The title, source, badge and poll of each post that exists, hidden or not.
std::map<PostId, posts::Content> read_contents(db::Tx& tx, const PostRanges& ranges);

}  // namespace breakroom::reading
