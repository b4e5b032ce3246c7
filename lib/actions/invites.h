// Making and revoking invites. Each code is returned this once.
#pragma once

#include "lib/access/moderating.h"

namespace breakroom::actions {

inline constexpr int kMostInvitesAtOnce = 1000;

struct InviteBatch {
  std::string name;
  int count = 1;
  int uses = 1;
  std::optional<int> days;  // Without it they never expire.
};

std::vector<Secret> make_invites(const Context& context, const Staff& admin,
                                 const InviteBatch& batch);
void revoke_invite(const Context& context, const Staff& admin, InviteId id);
void revoke_invite_batch(const Context& context, const Staff& admin, const std::string& name);

// A member's invite works once, for 14 days. Refuses a young or banned account, or one past its
// quota for the last 30 days.
Secret make_own_invite(const Context& context, const Member& member);

}  // namespace breakroom::actions
