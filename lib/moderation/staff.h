// Who is on the staff, and of which boards.
#pragma once

#include <vector>

#include "lib/boards/board.h"
#include "lib/site/site.h"

namespace breakroom::moderation {

struct Staff {
  std::string label;  // Of their seat. It stands for them in the log.
  bool is_admin = false;
  bool is_site_wide = false;
  bool is_operator = false;
  std::vector<int> given_boards;

  // Whoever runs the admin command.
  static Staff host_operator() { return {"operator", true, true, true}; }

  // A company's board is moderated only by those who were given it, be they admins.
  bool moderates(const boards::Board& board) const;
  std::vector<int> board_ids(const boards::Directory& directory) const;
};

std::optional<Staff> find_staff(db::Tx& tx, std::int64_t account_id);

// Refuses with `not_found`, which tells nothing of a private board.
boards::Board require_moderated(db::Tx& tx, const Staff& staff, int board_id);

enum class Role { kMember, kModerator, kAdmin };

struct Seat {
  std::int64_t id = 0;
  std::string label;
  bool is_admin = false;
  std::string board;  // Empty for the whole site.
  bool is_taken = false;
};

// Returns the code that takes the seat, which lasts a week.
Secret open_seat(const Site& site, db::Tx& tx, const Staff& by, std::string_view label, Role role,
                 std::optional<int> board_id);
void take_seat(const Site& site, db::Tx& tx, std::int64_t account_id, const Secret& code);

// Refuses to remove the last admin.
void remove_seat(db::Tx& tx, const Staff& by, std::int64_t seat_id);
std::vector<Seat> list_seats(db::Tx& tx);

// The operator's way: replaces the account's seat for the site, or for one board. kMember without a
// board takes all its seats.
void set_role(db::Tx& tx, std::int64_t account_id, Role role, std::optional<int> board_id);

// Before the account is deleted.
void leave_seats(db::Tx& tx, std::int64_t account_id);

}  // namespace breakroom::moderation
