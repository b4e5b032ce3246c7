// The tables `backlinks` and `backlink_sets`: which posts quote which.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::posts {

void add_backlinks(WriteTx& tx, const PostId& from, const std::vector<PostId>& to);

// Up to 64 neighbours in one thread that quote the target, and are not hidden themselves. Their
// thread may be hidden, or on any board.
struct BacklinkSet {
  PostId target;
  ThreadId thread;
  int block = 0;
  std::uint64_t members = 0;

  int size() const;
  std::vector<PostNumber> numbers() const;  // The highest first.
};

// They come in the order of their targets, and then from the highest thread and post down.
std::vector<BacklinkSet> read_backlinks(ReadTx& tx, const PostRanges& targets);
// Only those from other threads, in no order.
std::vector<BacklinkSet> read_far_backlinks(ReadTx& tx, const std::vector<PostId>& targets);

}  // namespace breakroom::posts
