// Making and revoking invites. Each code is returned this once.
#pragma once

#include "lib/base/refusal/refusal.h"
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
// Returns why the member can make no invite now: their account is young, recovered or banned, or
// past its quota for the last 30 days.
std::optional<Refusal> obstacle_to_inviting(ReadTx& tx, const Member& member);
// A member's invite works once, for 14 days. With a `company`, it lasts three days and opens the
// boards of the member's own domain, which they must have proven by mail.
Secret make_own_invite(const Context& context, const Member& member,
                       const std::optional<std::string>& company = std::nullopt);

}  // namespace breakroom::actions
