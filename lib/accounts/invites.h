// Invites. Only their keyed hashes are stored, so a code is shown once.
#pragma once

#include <vector>

#include "lib/accounts/credentials.h"

namespace breakroom::accounts {

inline constexpr int kMostUses = 1'000'000;

struct InviteBatch {
  std::string name;
  int count = 1;
  int uses = 1;
  std::optional<int> days;  // Without it they never expire.
};

struct Invite {
  std::int64_t id = 0;
  std::string batch;
  int uses = 0;
  int used = 0;
  std::string created_on;
  std::string expires_on;
  bool is_live = false;
};

// An admin's invites.
std::vector<Secret> make_invites(const Site& site, db::Tx& tx, const InviteBatch& batch);
std::vector<Invite> list_admin_invites(db::Tx& tx);  // The newest thousand.
void revoke_admin_invite(db::Tx& tx, std::int64_t id);
void revoke_batch(db::Tx& tx, const std::string& name);

// A member's invite works once, for 14 days. Refuses a young or banned account, or one past its
// quota for the last 30 days.
Secret make_member_invite(const Site& site, db::Tx& tx, const Account& account);
std::vector<Invite> list_invites_of(db::Tx& tx, std::int64_t account_id);
void revoke_invites_of(db::Tx& tx, std::int64_t account_id);

// Spends one use on a new account with a generated login. Slow.
Welcome redeem_invite(const Site& site, db::Tx& tx, const Secret& code, const Secret& password);

}  // namespace breakroom::accounts
