// What members have had erased in the last year, so that a restore can erase it again. A record is
// a link of the site's. It names a post or an account, never both.
#pragma once

#include <variant>

#include "lib/forum/posts/ids.h"
#include "lib/people/accounts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::erasures {

// Stored by name.
BREAKROOM_NAMED_ENUM(Scope, kPost, kLink, kAllLinks, kAccount, kAccountAndPosts)

struct Erasure {
  Scope scope;
  std::variant<PostId, AccountId> target;  // kPost and kLink name a post.
  std::string id;                          // Random. A new one has none yet.
};

void record(WriteTx& tx, const Erasure& erasure);

// Lists the oldest first.
std::vector<Erasure> read_all(ReadTx& tx);
bool is_recorded(ReadTx& tx, const Erasure& erasure);

}  // namespace breakroom::erasures
