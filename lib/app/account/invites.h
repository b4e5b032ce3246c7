// Making and revoking invites. Each code is returned this once.
#pragma once

#include "lib/moderation/access/moderating.h"
#include "lib/people/accounts/invites.h"

namespace breakroom::actions {

inline constexpr int kMostInvitesAtOnce = 1000;

struct InviteBatch {
  std::string name;
  int count = 1;
  int uses = 1;
  std::optional<int> days;  // Without it they never expire, or a company's in three days.
  std::optional<std::string> company;  // Whose boards they open: its name, or one of its domains.
};

std::vector<Secret> make_invites(const Context& context, const Staff& admin,
                                 const InviteBatch& batch);
void revoke_invite(const Context& context, const Staff& admin, InviteId id);
void revoke_invite_batch(const Context& context, const Staff& admin, const std::string& name);
// Whoever made it. Returns the invite as it was, and refuses a code that never was one.
accounts::Invite revoke_invite_by_code(const Context& context, const Staff& admin,
                                       const Secret& code);

// A member's invite works once, for 14 days. Refuses a young or banned account, or one past its
// quota for the last 30 days. With a `company`, it lasts three days and opens the boards of the
// member's own domain, which they must have proven by mail.
Secret make_own_invite(const Context& context, const Member& member,
                       const std::optional<std::string>& company = std::nullopt);

}  // namespace breakroom::actions
