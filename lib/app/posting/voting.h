#pragma once

#include "lib/forum/polls/number_counts.h"
#include "lib/moderation/access/reading.h"

namespace breakroom::actions {

// A vote as it was typed. A poll reads `option` or else, if it asks for a number, the other two.
struct VoteRequest {
  std::string option;  // Options and groups count from 1.
  std::string number;
  std::string group;
  // An answer counts only if this is what `spell` gives for it. Without it, it counts at once.
  std::optional<std::string> confirmed;
};

std::string spell(const polls::Answer& answer);

// Refuses a second vote, and a member whose voice began after the poll. Returns an answer that has
// yet to be confirmed, as it was understood. Nothing is stored then.
std::optional<polls::Answer> vote(const Context& context, const Member& member,
                                  const PostRef& thread, const VoteRequest& request);

// Returns false also if the thread does not show, or has no poll.
bool has_voted(ReadTx& tx, const Reader& reader, const crypto::AuthorKey& key,
               const PostRef& thread);

struct Agreed {
  PostRef post;  // Where it is now.
  int count = 0;
};

// Says "same here" to a post, by the rules of a vote. Refuses if the post is no longer the
// `version` that its sender saw. A repeat changes nothing.
Agreed agree(const Context& context, const Member& member, const PostRef& ref,
             std::optional<int> version = std::nullopt);

// Anyone who can read the post may do this, even in a locked thread. A repeat changes nothing.
Agreed take_back_agreement(const Context& context, const Member& member, const PostRef& ref);

}  // namespace breakroom::actions
