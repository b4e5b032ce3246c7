// Taking all of a deleted account's posts off the boards, without keeping their threads locked for
// long. Posts that wait their turn are in the table `withdrawals`.
#pragma once

#include <functional>

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {

// Withdraws the posts if they make one batch, and else queues them. They come last first.
void withdraw_or_queue(WriteTx& tx, const std::vector<PostId>& ids);

// Withdraws the queued posts while `goes_on` holds. Each batch commits by itself.
void withdraw_queued_posts(const Context& context, const std::function<bool()>& goes_on);

}  // namespace breakroom::actions
