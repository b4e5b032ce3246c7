#pragma once

#include "lib/forum/posts/key.h"
#include "lib/moderation/access/reading.h"

namespace breakroom::actions {

// As typed. A poll reads `option` or else, if it asks for a number, the other two.
struct VoteRequest {
  std::string option;  // Options and groups count from 1.
  std::string number;
  std::string group;
};

// Refuses a second vote, and an invited account that is newer than the poll.
void vote(const Context& context, const Member& member, const Board& board, ThreadNumber thread,
          const VoteRequest& request);

// False too if the thread does not show, or has no poll.
bool has_voted(const Context& context, AccountId account, const ThreadId& thread);

// Says "same here" to a post, by the rules of a vote. A repeat changes nothing. Returns the count
// that the post now shows.
int agree(const Context& context, const Member& member, const Board& board, ThreadNumber thread,
          PostNumber post);

}  // namespace breakroom::actions
