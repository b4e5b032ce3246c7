// How an author finds their rows in `authorships`. A row's handle comes from the author key, the
// month and a running number. No count is stored, since each post would change it: the numbers have
// no gaps, so the first free one is found by asking for handles.
#pragma once

#include <functional>

#include "lib/forum/posts/ids.h"
#include "lib/store/crypto/author_key.h"
#include "lib/store/transaction.h"

namespace breakroom::posts {

std::int64_t handle_of(const crypto::AuthorKey& key, Date month, std::int64_t number);

// The caller holds the account's lock, and stores a row with this handle and month.
std::int64_t next_handle(ReadTx& tx, const crypto::AuthorKey& key, Date month);

// Gives `visit` the author's published posts, the newest first and in batches, until it returns
// false. Among them may be one that was purged within the last hour.
void walk_posts(ReadTx& tx, const crypto::AuthorKey& key,
                const std::function<bool(const std::vector<PostId>&)>& visit);

}  // namespace breakroom::posts
