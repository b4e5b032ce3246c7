// The highest ids that the site has given out. A restore moves them on, so that no id, address or
// record of an erasure comes to mean something else.
#pragma once

#include <map>

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::counters {

struct Counters {
  std::map<std::string, std::int64_t> sequences;  // Boards' ids, and the serials. By their names.
  std::map<BoardId, int> last_threads;
  std::map<ThreadId, int> last_posts;

  // Counts a post whose thread or board may be gone, and its counter with it.
  void include(const PostId& post);

  std::int64_t last_board() const;
  std::int64_t last_serial() const;  // Each post takes one.
};

Counters read(ReadTx& tx);

// None moves back. Those of boards and threads that this database lacks are passed over.
void advance(WriteTx& tx, const Counters& to);

}  // namespace breakroom::counters
