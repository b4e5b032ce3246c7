#pragma once

#include "lib/base/enums.h"

namespace breakroom {

// Decide on a state by a `switch` with no `default`, so that the compiler names each place that a
// new one must reach. Queries ask post_shows(), shown_posts or shown_threads. A thread has the
// state of its opening post.
BREAKROOM_NAMED_ENUM(PostState,
                     kShown,     // NULL in the column posts.hidden.
                     kReported,  // Reports have hidden it until staff look.
                     kDeleted)   // By staff, who can restore it for a time.

// Which posts and files a query gives.
enum class Include { kShown, kHiddenToo };

}  // namespace breakroom
