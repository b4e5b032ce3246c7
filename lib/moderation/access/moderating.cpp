#include "lib/moderation/access/moderating.h"

#include <set>

#include "lib/base/refusal/refusal.h"
#include "lib/moderation/staff/seats.h"
#include "lib/people/accounts/totp.h"

namespace breakroom::access {

std::optional<Staff> find_staff(ReadTx& tx, AccountId account) {
  const std::vector<staff::Seat> seats = staff::seats_of(tx, account);
  if (seats.empty()) return std::nullopt;
  const staff::Position& highest = seats[0].position;
  return Staff{account, seats[0].label, highest.role == staff::Role::kAdmin, !highest.board};
}

Staff require_staff(ReadTx& tx, const Member& member) {
  auto found = find_staff(tx, member.id());
  if (!found) throw Refusal(Code::kStaffOnly);
  if (tx.config.moderation.require_totp && !accounts::has_totp(tx, member.id()))
    throw Refusal(Code::kTotpRequired);
  found->key = member.key;
  return std::move(*found);
}

void require_admin(const Staff& staff) {
  if (!staff.is_admin) throw Refusal(Code::kAdminsOnly);
}

void require_operator(const Staff& staff) {
  if (staff.account) throw not_found();
}

bool moderates(const Staff& staff, const Board& board) {
  return !staff.account || std::ranges::count(board.audience.moderators, *staff.account) > 0 ||
         (staff.is_site_wide && board.audience.admits_all_members);
}

std::vector<BoardId> moderated_ids(ReadTx& tx, const Staff& staff) {
  std::vector<BoardId> ids;
  for (const Board& board : list_boards(tx)) {
    if (moderates(staff, board)) ids.push_back(board.id);
  }
  return ids;
}

Board moderated_board(ReadTx& tx, const Staff& staff, const BoardName& name) {
  Board board = require_board(tx, name);
  require_moderator(staff, board);
  return board;
}

void require_moderator(const Staff& staff, const Board& board) {
  if (!moderates(staff, board)) throw not_found();
}

void require_reach(const Staff& staff, bool is_site_ban) {
  if (is_site_ban && !staff.is_site_wide) throw Refusal(Code::kBoardStaffOnly);
}

sanctions::BanScope ban_scope(ReadTx& tx, const Staff& staff) {
  return {moderated_ids(tx, staff), staff.is_site_wide};
}

void require_reviewer(ReadTx& tx, const Staff& staff, const sanctions::Sanction& ban) {
  if (!ban.site_wide || !staff.is_site_wide) require_moderator(staff, load_board(tx, ban.board_id));
  require_reach(staff, ban.site_wide);
  if (staff.key && staff.key->has_made(ban.tag)) throw Refusal(Code::kOwnBan);
}

bool is_locked_out(ReadTx& tx, const Member& member) {
  if (member.account.is_barred) return true;
  if (!sanctions::status_of(tx, member, std::nullopt).banned) return false;
  const auto staff = find_staff(tx, member.id());
  return !staff || !staff->is_admin;
}

std::optional<Member> find_member(ReadTx& tx, const accounts::KeyedToken& token,
                                  SanctionMatches matches) {
  auto account = accounts::find_by_token(tx, token);
  auto member = account ? as_member(tx, std::move(*account), token.key) : std::nullopt;
  if (!member) return std::nullopt;
  member->matches = std::move(matches);
  return is_locked_out(tx, *member) ? std::nullopt : member;
}

std::optional<Code> refusal_of_move(ReadTx& tx, const Board& from, const Board& to) {
  const auto domains_of = [](const Board& board) {
    return std::set(board.settings.domains.begin(), board.settings.domains.end());
  };
  const bool has_same_domains = domains_of(from) == domains_of(to);
  if (!tx.any("SELECT WHERE may_show($1, $2)", {from.id, to.id})) {
    return has_same_domains && !to.audience.admits_all_members ? Code::kMoveToOtherStaff
                                                               : Code::kMoveToOutsiders;
  }
  // Whoever went on posting in it there would be seen to work at one of those domains.
  return has_same_domains ? std::nullopt : std::optional(Code::kMoveShowsEmployer);
}

}  // namespace breakroom::access
