// Invites. Only their keyed hashes are stored, so a code is shown once.
#pragma once

#include "lib/base/paging.h"
#include "lib/people/accounts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::accounts {

inline constexpr int kMostUses = 1'000'000;
inline constexpr int kCompanyInviteDays = 3;
inline constexpr int kMostCompanyInviteDays = 7;

struct NewInvite {
  std::string batch;
  int uses = 1;
  std::optional<int> days;            // Without it, it never expires.
  std::optional<AccountId> inviter;   // Without it, an admin's.
  std::optional<std::string> domain;  // Whose boards it opens.
};

struct Invite {
  InviteId id;
  std::string batch;
  int uses = 0;
  int used = 0;
  Date created_on;
  std::optional<Date> expires_on;
  bool is_live = false;
  std::optional<std::string> domain;
};

// One day's invites to some boards, as their readers see them.
struct InviteDay {
  Date day;
  bool by_members = false;
  std::int64_t people = 0;
};

Secret add_invite(WriteTx& tx, const NewInvite& invite);

// These two list the newest day first.
Paged<Invite> list_admin_invites(ReadTx& tx, int page);
std::vector<Invite> list_invites_of(ReadTx& tx, AccountId inviter);

// Lists the newest day first, for as long as anyone whom its invites let in can still read.
std::vector<InviteDay> list_invite_days(ReadTx& tx, const std::vector<std::string>& domains);

std::int64_t count_invites_after(ReadTx& tx, AccountId inviter, Date day);

// `revoke_admin_invite` and `revoke_batch` return false if there was nothing to revoke.
bool revoke_admin_invite(WriteTx& tx, InviteId id);
std::int64_t revoke_batch(WriteTx& tx, const std::string& batch);
void revoke_invites_of(WriteTx& tx, AccountId inviter);
void revoke_invites_to(WriteTx& tx, const std::string& domain);

// These take a code or a link with one. `revoke_by_code` returns anyone's invite, as it was.
std::optional<Invite> revoke_by_code(WriteTx& tx, const Secret& code);
bool is_live_invite(ReadTx& tx, const Secret& code);
struct UsedInvite {
  std::optional<std::string> domain;
  bool by_member = false;
};

// Takes one use, and locks the row. Refuses an invite that is not live.
UsedInvite use_invite(WriteTx& tx, const Secret& code);

}  // namespace breakroom::accounts
