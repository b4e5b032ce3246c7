#include "lib/app/admin/seats.h"

#include "lib/forum/posts/pending.h"
#include "lib/moderation/staff/log.h"
#include "lib/prose/fields.h"
#include "lib/store/crypto/random.h"

namespace breakroom::actions {
namespace {

using staff::Role;
using staff::Seat;

void replace_seats(WriteTx& tx, const Staff& by, AccountId account, std::optional<Role> role,
                   std::optional<BoardId> board) {
  std::vector<Seat> old = staff::seats_of(tx, account);
  if (role || board) std::erase_if(old, [&](const Seat& s) { return s.position.board != board; });
  if (role ? old.size() == 1 && old[0].position.role == role : old.empty()) return;
  const std::string label = old.empty() ? "staff-" + crypto::random_name(4) : old[0].label;
  if (role) staff::add_taken_seat(tx, label, {*role, board}, account, tx.clock.today());
  remove_seats(tx, old);
  staff::add_to_log(tx, by.label,
                    !role                   ? PhraseKey("act.make_member")
                    : *role == Role::kAdmin ? PhraseKey("act.make_admin")
                                            : PhraseKey("act.make_moderator"),
                    {board}, label);
}

}  // namespace

Secret open_seat(const Context& context, const Staff& admin, const SeatRequest& request) {
  access::require_admin(admin);
  const std::string label = checked_line(request.label, Field::kLabel, 60, Need::kRequired);
  WriteTx tx(context);
  const auto board = access::id_of(tx, request.board);
  Secret code = staff::add_vacant_seat(tx, label, {request.role, board});
  staff::add_to_log(tx, admin.label, "act.open_seat", {board}, label);
  tx.commit();
  return code;
}

void take_seat(const Context& context, const Member& member, const Secret& code) {
  WriteTx tx(context);
  const auto seat = staff::take_seat(tx, member.id(), code);
  if (!seat) throw Refusal(Code::kWrongSeatCode);
  staff::add_to_log(tx, seat->label, "act.take_seat", {seat->position.board});
  tx.commit();
}

void set_role(const Context& context, const Staff& staff, AccountId account,
              std::optional<Role> role, const std::optional<BoardName>& board) {
  access::require_operator(staff);
  WriteTx tx(context);
  replace_seats(tx, staff, account, role, access::id_of(tx, board));
  tx.commit();
}

std::optional<accounts::Credentials> create_admin(const Context& context, const Staff& staff,
                                                  const Secret& password, bool only_if_none) {
  access::require_operator(staff);
  WriteTx tx(context);
  if (only_if_none && !staff::lock_active_admin_seats(tx).empty()) return std::nullopt;
  auto made = accounts::create(tx, std::nullopt, accounts::NewPassword(password),
                               accounts::first_standing(tx));
  replace_seats(tx, staff, made.account, Role::kAdmin, std::nullopt);
  tx.commit();
  return made;
}

void require_another_admin(WriteTx& tx, const std::vector<Seat>& leaving) {
  if (std::ranges::none_of(leaving, [](const Seat& s) { return s.position.role == Role::kAdmin; }))
    return;
  std::vector<SeatId> left = staff::lock_active_admin_seats(tx);
  for (const Seat& seat : leaving) std::erase(left, seat.id);
  if (left.empty()) throw Refusal(Code::kLastAdmin);
}

void remove_seats(WriteTx& tx, const std::vector<Seat>& seats) {
  for (const Seat& seat : seats) {
    staff::remove_seat(tx, seat.id);
    if (seat.holder) posts::hold_staff_posts(tx, seat.position.board);
  }
}

}  // namespace breakroom::actions
