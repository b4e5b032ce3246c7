// Who joins and leaves the staff.
#pragma once

#include "lib/app/transaction.h"
#include "lib/moderation/staff/seats.h"
#include "lib/people/accounts/credentials.h"

namespace breakroom::actions {

struct SeatRequest {
  std::string label;
  staff::Role role;
  std::optional<BoardName> board;  // Without it, the whole site.
};

// Returns the code that takes the seat.
Secret open_seat(const Context& context, const Staff& admin, const SeatRequest& request);
void take_seat(const Context& context, const Member& member, const Secret& code);
// Refuses to remove the only admin.
void remove_seat(const Context& context, const Staff& admin, SeatId id);

// For the operator: replaces the account's seat for the site, or for one board. With neither a role
// nor a board, it takes all its seats.
void set_role(const Context& context, const Staff& staff, AccountId account,
              std::optional<staff::Role> role, const std::optional<BoardName>& board);

// For the operator: a new account with an admin's seat. With `only_if_none`, nothing if the site
// has an admin.
std::optional<accounts::Credentials> create_admin(const Context& context, const Staff& staff,
                                                  const Secret& password, bool only_if_none);

// Steps of other actions.
void require_another_admin(Transaction& tx, const std::vector<staff::Seat>& leaving);
void remove_seats(Transaction& tx, const std::vector<staff::Seat>& seats);

}  // namespace breakroom::actions
