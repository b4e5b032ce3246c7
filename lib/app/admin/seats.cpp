#include "lib/app/admin/seats.h"

#include "lib/app/moderation/bans.h"
#include "lib/prose/fields.h"
#include "lib/site/site_state.h"
#include "lib/store/crypto/random.h"

namespace breakroom::actions {
namespace {

using staff::Role;
using staff::Seat;

// A board's seats are among its readers, who decide where its backlinks show.
void note_readers_changed(Transaction& tx, const Seat& seat) {
  if (seat.position.board) site_state::outdate_all_pages(tx);
}

void replace_seats(Transaction& tx, const Staff& by, AccountId account, std::optional<Role> role,
                   std::optional<BoardId> board) {
  std::vector<Seat> old = staff::seats_of(tx, account);
  if (role || board) std::erase_if(old, [&](const Seat& s) { return s.position.board != board; });
  if (role ? old.size() == 1 && old[0].position.role == role : old.empty()) return;
  const std::string label = old.empty() ? "staff-" + crypto::random_name(4) : old[0].label;
  if (role) {
    note_readers_changed(
        tx, staff::add_taken_seat(tx, label, {*role, board}, account, tx.context.clock.today()));
  }
  remove_seats(tx, old);
  tx.log(by,
         !role                   ? Act::kMakeMember
         : *role == Role::kAdmin ? Act::kMakeAdmin
                                 : Act::kMakeModerator,
         board, label);
}

}  // namespace

Secret open_seat(const Context& context, const Staff& admin, const SeatRequest& request) {
  access::require_admin(admin);
  const std::string label = checked_line(request.label, Field::kLabel, 60, Need::kRequired);
  Transaction tx(context);
  const auto board = access::id_of(tx, request.board);
  Secret code = staff::add_vacant_seat(context, tx, label, {request.role, board});
  tx.log(admin, Act::kOpenSeat, board, label);
  tx.commit();
  return code;
}

void take_seat(const Context& context, const Member& member, const Secret& code) {
  Transaction tx(context);
  const auto seat = staff::take_seat(context, tx, member.id(), code);
  if (!seat) throw Refusal(Code::kWrongSeatCode);
  note_readers_changed(tx, *seat);
  tx.log({member.id(), seat->label}, Act::kTakeSeat, seat->position.board);
  tx.commit();
}

void remove_seat(const Context& context, const Staff& admin, SeatId id) {
  access::require_admin(admin);
  Transaction tx(context);
  const auto seat = staff::find_seat(tx, id);
  if (!seat) throw not_found();
  require_another_admin(tx, {*seat});
  remove_seats(tx, {*seat});
  tx.log(admin, Act::kRemoveSeat, seat->position.board, seat->label);
  tx.commit();
}

void set_role(const Context& context, const Staff& staff, AccountId account,
              std::optional<Role> role, const std::optional<BoardName>& board) {
  access::require_operator(staff);
  Transaction tx(context);
  replace_seats(tx, staff, account, role, access::id_of(tx, board));
  tx.commit();
}

std::optional<accounts::Credentials> create_admin(const Context& context, const Staff& staff,
                                                  const Secret& password, bool only_if_none) {
  access::require_operator(staff);
  Transaction tx(context);
  if (only_if_none && !staff::lock_active_admin_seats(tx).empty()) return std::nullopt;
  auto made = accounts::create(context, tx, std::nullopt, accounts::PasswordHash(password));
  replace_seats(tx, staff, made.account, Role::kAdmin, std::nullopt);
  tx.commit();
  return made;
}

void require_another_admin(Transaction& tx, const std::vector<Seat>& leaving) {
  if (std::ranges::none_of(leaving, [](const Seat& s) { return s.position.role == Role::kAdmin; }))
    return;
  std::vector<SeatId> left = staff::lock_active_admin_seats(tx);
  for (const Seat& seat : leaving) std::erase(left, seat.id);
  if (left.empty()) throw Refusal(Code::kLastAdmin);
}

void remove_seats(Transaction& tx, const std::vector<Seat>& seats) {
  for (const Seat& seat : seats) {
    staff::remove_seat(tx, seat.id);
    note_readers_changed(tx, seat);
    if (seat.holder) sign_out_if_locked_out(tx, *seat.holder);
  }
}

}  // namespace breakroom::actions
