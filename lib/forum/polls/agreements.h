// How many have said "same here" to each post. votes.h adds to these counts.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::polls {

// Returns the count of each post among `ranges` that has one.
std::vector<std::pair<PostId, int>> read_agreements(ReadTx& tx, const PostRanges& ranges);

// Gives the post a count if it has none, and locks that. Returns it.
int lock_agreements(WriteTx& tx, const PostId& post, std::int64_t serial);
void raise_agreements(WriteTx& tx, std::int64_t serial, int count);

}  // namespace breakroom::polls
