// Who is on the staff, and what each of them may act on.
#pragma once

#include "lib/base/refusal/codes.h"
#include "lib/moderation/access/board.h"
#include "lib/moderation/access/reading.h"
#include "lib/moderation/sanctions.h"

namespace breakroom {

struct Staff {
  std::optional<AccountId> account;  // The operator has none.
  std::string label;                 // The label of their highest seat stands for them in the log.
  bool is_admin = false;
  bool is_site_wide = false;
  std::optional<crypto::AuthorKey> key;  // Tells their own bans.

  // Whoever runs the admin command.
  static Staff host_operator() { return {std::nullopt, "operator", true, true}; }
};

namespace access {

std::optional<Staff> find_staff(ReadTx& tx, AccountId account);
// Refuses a member who is not on the staff, or lacks a second factor that the config asks for.
Staff require_staff(ReadTx& tx, const Member& member);
void require_admin(const Staff& staff);
void require_operator(const Staff& staff);

// A company's board is moderated only by those who have a seat on it, be they admins.
bool moderates(const Staff& staff, const Board& board);
std::vector<BoardId> moderated_ids(ReadTx& tx, const Staff& staff);

// These refuse with `not_found`, which tells nothing of a private board.
Board moderated_board(ReadTx& tx, const Staff& staff, const BoardName& name);
void require_moderator(const Staff& staff, const Board& board);

// Only the site's staff give or review a ban from the site. They see each one, whichever board it
// was given on.
void require_reach(const Staff& staff, bool is_site_ban);
sanctions::BanScope ban_scope(ReadTx& tx, const Staff& staff);
// Nobody reviews a ban on their own account.
void require_reviewer(ReadTx& tx, const Staff& staff, const sanctions::Sanction& ban);

// A ban from the site, or a barred mailbox, keeps an account from signing in and voids its tokens.
// A ban only stops an admin from writing, or any moderator could take the site from its admins
// through one of their posts.
bool is_locked_out(ReadTx& tx, const Member& member);

// The token's owner, unless it is revoked or they are locked out.
std::optional<Member> find_member(ReadTx& tx, const accounts::KeyedToken& token,
                                  SanctionMatches matches);

// Returns nothing if the boards have the same readers, or the move is from public to members only.
std::optional<Code> refusal_of_move(ReadTx& tx, const Board& from, const Board& to);

}  // namespace access

}  // namespace breakroom
