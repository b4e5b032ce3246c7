#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/moderation/access/reading.h"

namespace breakroom::actions {

// A vote as it was typed. A poll reads `option` or else, if it asks for a number, the other two.
struct VoteRequest {
  std::string option;  // Options and groups count from 1.
  std::string number;
  std::string group;
};

// Refuses a second vote, and a member whose voice began after the poll.
void vote(const Context& context, const Member& member, const PostRef& thread,
          const VoteRequest& request);

// Returns false also if the thread does not show, or has no poll.
bool has_voted(ReadTx& tx, const Reader& reader, const crypto::AuthorKey& key,
               const PostRef& thread);

// What a page can tell a member about a thread before they choose.
struct Voice {
  ThreadAddress thread;
  bool has_voted = false;
  std::optional<PostNumber> starts_after;  // The last post on which they have no voice.
};

// Leaves out a thread that does not show. The caller has checked that the member may read them.
std::vector<Voice> read_voices(ReadTx& tx, const Member& member,
                               const std::vector<ThreadAddress>& threads);

struct Agreed {
  PostRef post;  // Where it is now.
  int count = 0;
};

// Says "same here" to a post, by the rules of a vote. A repeat changes nothing.
Agreed agree(const Context& context, const Member& member, const PostRef& ref);

}  // namespace breakroom::actions
