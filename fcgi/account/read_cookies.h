// What a member has read is in the cookie `read`, which is sealed for their account. The script
// notes what comes on screen in the cookie `seen`, and any request under /account adds that to it.
#pragma once

#include "fcgi/call.h"
#include "lib/app/reading/read_state.h"
#include "lib/moderation/access/board.h"

namespace breakroom::web {

struct PresentedFollower : reading::Follower {
  bool has_changed = false;  // Its state is no longer that of the cookie `read`.
};

// `boards` is all the site's. For a member, it asks the database for them.
PresentedFollower presented_follower(const Call& call, const Reader& reader,
                                     const crypto::AuthorKey& key,
                                     const std::vector<Board>& boards);
PresentedFollower presented_follower(const Call& call, const Member& member);
Reply with_read(const Call& call, Reply reply, const reading::Follower& follower);
// For a request that may be overtaken by one that knows more.
Reply with_read_if_changed(const Call& call, Reply reply, const PresentedFollower& follower);

// A sealed mark has one size, and opens for that account alone. Any other text is refused.
std::string seal_mark(const Call& call, AccountId account, const Numbers& serials);
Numbers open_mark(const Call& call, AccountId account, std::string_view sealed);

}  // namespace breakroom::web
