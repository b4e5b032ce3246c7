// Invites. Only their keyed hashes are stored, so a code is shown once.
#pragma once

#include "lib/accounts/ids.h"
#include "lib/context/context.h"

namespace breakroom::accounts {

inline constexpr int kMostUses = 1'000'000;

struct NewInvite {
  std::string batch;
  int uses = 1;
  std::optional<int> days;           // Without it, it never expires.
  std::optional<AccountId> inviter;  // Without it, an admin's.
};

struct Invite {
  InviteId id;
  std::string batch;
  int uses = 0;
  int used = 0;
  Date created_on;
  std::optional<Date> expires_on;
  bool is_live = false;
};

Secret add_invite(const Context& context, db::Tx& tx, const NewInvite& invite);

// The newest thousand.
std::vector<Invite> list_admin_invites(db::Tx& tx, Date today);
std::vector<Invite> list_invites_of(const Context& context, db::Tx& tx, AccountId inviter);

std::int64_t count_invites_after(const Context& context, db::Tx& tx, AccountId inviter, Date day);

// The first two return false if there was nothing to revoke.
bool revoke_admin_invite(db::Tx& tx, InviteId id);
bool revoke_batch(db::Tx& tx, const std::string& batch);
void revoke_invites_of(const Context& context, db::Tx& tx, AccountId inviter);

bool is_live_invite(const Context& context, db::Tx& tx, const Secret& code);
// Takes one use, and locks the row. False if the invite is not live.
bool use_invite(const Context& context, db::Tx& tx, const Secret& code);

}  // namespace breakroom::accounts
