// How members have responded to a post without writing, as a list shows it.
#pragma once

#include <map>

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::polls {

BREAKROOM_NAMED_ENUM(PollKind, kChoice, kNumber)

struct Response {
  int agreed = 0;
  std::optional<PollKind> poll;
  int votes = 0;  // A number poll's move in fives.
};

// Has an entry for each of the posts.
std::map<PostId, Response> read_responses(ReadTx& tx, const std::vector<PostId>& posts);

}  // namespace breakroom::polls
