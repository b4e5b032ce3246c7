// Who joins and leaves the staff.
#pragma once

#include "lib/moderation/access/moderating.h"
#include "lib/moderation/access/reading.h"
#include "lib/moderation/staff/seats.h"
#include "lib/people/accounts/credentials.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {

struct SeatRequest {
  std::string label;
  staff::Role role;
  std::optional<BoardName> board;  // Without it, the whole site.
};

// Returns the code that takes the seat.
Secret open_seat(const Context& context, const Staff& admin, const SeatRequest& request);
void take_seat(const Context& context, const Member& member, const Secret& code);
// Lets the operator replace one seat. With neither a role nor a board, the account loses them all.
void set_role(const Context& context, const Staff& staff, AccountId account,
              std::optional<staff::Role> role, const std::optional<BoardName>& board);

// Makes a new account with an admin's seat, for the operator. With `only_if_none`, it does nothing
// if the site has an admin.
std::optional<accounts::Credentials> create_admin(const Context& context, const Staff& staff,
                                                  const Secret& password, bool only_if_none);

// Steps of other actions.
void require_another_admin(WriteTx& tx, const std::vector<staff::Seat>& leaving);
void remove_seats(WriteTx& tx, const std::vector<staff::Seat>& seats);

}  // namespace breakroom::actions
