// Seats on the staff. An admin makes one with a code, and a member takes it by typing the code, so
// that no admin learns a login.
#pragma once

#include "lib/forum/boards/name.h"
#include "lib/people/accounts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom {

using SeatId = db::Id<struct SeatTag, std::int64_t>;

namespace staff {

BREAKROOM_NAMED_ENUM(Role, kModerator, kAdmin)

struct Position {
  Role role;
  std::optional<BoardId> board;  // Without it, the whole site.
};

struct Seat {
  SeatId id;
  std::string label;  // It stands for its holder in the log.
  Position position;
  std::optional<std::string> board_name;
  std::optional<AccountId> holder;
};

// No seat can be an admin's of one board: both refuse that. A vacant seat's code lasts a week.
Secret add_vacant_seat(WriteTx& tx, const std::string& label, const Position& position);
Seat add_taken_seat(WriteTx& tx, const std::string& label, const Position& position,
                    AccountId holder, Date today);

std::optional<Seat> take_seat(WriteTx& tx, AccountId holder, const Secret& code);
void remove_seat(WriteTx& tx, SeatId id);
void expire_vacant_seats(WriteTx& tx, Date today);

// Lists admins first, and then the site's moderators.
std::vector<Seat> list_seats(ReadTx& tx);
std::vector<Seat> seats_of(ReadTx& tx, AccountId holder);
std::optional<Seat> find_seat(ReadTx& tx, SeatId id);

// The code in the address of a holder's feed. Each replaces the last, and it goes with the seats.
void set_feed_code(WriteTx& tx, AccountId holder, const std::optional<Secret>& code);
bool has_feed(ReadTx& tx, AccountId holder);
// Finds no account that is closed.
std::optional<AccountId> find_feed_holder(ReadTx& tx, const Secret& code);

// The admins' seats whose holders can sign in. Until the commit, no other transaction removes one.
std::vector<SeatId> lock_active_admin_seats(WriteTx& tx);

}  // namespace staff
}  // namespace breakroom
