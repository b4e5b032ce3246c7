#include "lib/moderation/staff.h"

#include <algorithm>

#include "lib/boards/settings.h"
#include "lib/crypto/random.h"
#include "lib/moderation/log.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"

namespace breakroom::moderation {
namespace {

std::string code_hash(const Site& site, const Secret& code) {
  return site.keys.hash("seat", crypto::canonical_code(code));
}

std::string name_of(Role role) {
  return role == Role::kAdmin ? "admin" : "moderator";
}

// A board's seats are among its readers, who decide where its backlinks show. Each row starts with
// a seat's board.
void note_readers_changed(db::Tx& tx, const db::Rows& seats) {
  if (std::any_of(seats.begin(), seats.end(),
                  [](const db::Row& seat) { return !seat.is_null(0); })) {
    boards::outdate_all_pages(tx);
  }
}

void require_site_wide_admin(Role role, std::optional<int> board_id) {
  if (role == Role::kAdmin && board_id) throw Refusal(Refusal::Kind::kInvalid, "admin_of_board");
}

}  // namespace

bool Staff::moderates(const boards::Board& board) const {
  return is_operator || std::count(given_boards.begin(), given_boards.end(), board.id) > 0 ||
         (is_site_wide && board.settings.access != boards::Access::kDomains);
}

std::vector<int> Staff::board_ids(const boards::Directory& directory) const {
  std::vector<int> ids;
  for (const auto& [name, board] : directory.boards) {
    if (moderates(board)) ids.push_back(board.id);
  }
  return ids;
}

std::optional<Staff> find_staff(db::Tx& tx, std::int64_t account_id) {
  const db::Rows seats = tx.exec(R"(SELECT label, role = 'admin', board_id FROM seats
                                    WHERE account_id = $1 ORDER BY 2 DESC, 3 NULLS FIRST)",
                                 {account_id});
  if (seats.empty()) return std::nullopt;
  Staff staff{seats[0].text(0), seats[0].boolean(1), seats[0].is_null(2)};
  for (const db::Row& seat : seats) {
    if (!seat.is_null(2)) staff.given_boards.push_back(seat.integer(2));
  }
  return staff;
}

boards::Board require_moderated(db::Tx& tx, const Staff& staff, int board_id) {
  boards::Board board = boards::require_board(tx, board_id);
  if (!staff.moderates(board)) throw not_found();
  return board;
}

Secret open_seat(const Site& site, db::Tx& tx, const Staff& by, std::string_view label, Role role,
                 std::optional<int> board_id) {
  require_site_wide_admin(role, board_id);
  const std::string name = checked_line(label, "label", 60, Need::kRequired);
  Secret code = crypto::random_code(5);
  tx.exec("INSERT INTO seats (id, label, role, board_id, code_hash) VALUES ($1, $2, $3, $4, $5)",
          {crypto::random_id(), name, name_of(role), board_id, code_hash(site, code)});
  record(tx, by, "open_seat", {board_id.value_or(0)}, name);
  return code;
}

void take_seat(const Site& site, db::Tx& tx, std::int64_t account_id, const Secret& code) {
  const db::Rows taken = tx.exec(R"(UPDATE seats SET account_id = $1, code_hash = NULL
                                    WHERE code_hash = $2 AND created_on >= current_date - 7
                                    RETURNING board_id, label)",
                                 {account_id, code_hash(site, code)});
  if (taken.empty()) throw Refusal(Refusal::Kind::kInvalid, "wrong_seat_code");
  note_readers_changed(tx, taken);
  record(tx, {taken[0].text(1)}, "take_seat", {taken[0].integer(0)});
}

void remove_seat(db::Tx& tx, const Staff& by, std::int64_t seat_id) {
  const std::string admins = "SELECT FROM seats WHERE role = 'admin' AND account_id IS NOT NULL";
  tx.exec(admins + " ORDER BY id FOR UPDATE");
  const db::Rows removed =
      tx.exec("DELETE FROM seats WHERE id = $1 RETURNING board_id, label", {seat_id});
  if (removed.empty()) throw not_found();
  if (!tx.find(admins)) throw Refusal(Refusal::Kind::kConflict, "last_admin");
  note_readers_changed(tx, removed);
  record(tx, by, "remove_seat", {removed[0].integer(0)}, removed[0].text(1));
}

std::vector<Seat> list_seats(db::Tx& tx) {
  std::vector<Seat> seats;
  for (const db::Row& row :
       tx.exec(R"(SELECT s.id, s.label, s.role = 'admin', b.name, s.account_id IS NOT NULL
                  FROM seats s LEFT JOIN boards b ON b.id = s.board_id
                  ORDER BY 3 DESC, 4 NULLS FIRST, 2)")) {
    seats.push_back({row.bigint(0), row.text(1), row.boolean(2), row.text(3), row.boolean(4)});
  }
  return seats;
}

void set_role(db::Tx& tx, std::int64_t account_id, Role role, std::optional<int> board_id) {
  require_site_wide_admin(role, board_id);
  const db::Rows before = tx.exec(
      R"(DELETE FROM seats WHERE account_id = $1 AND (board_id IS NOT DISTINCT FROM $2 OR $3)
         RETURNING board_id, label)",
      {account_id, board_id, role == Role::kMember && !board_id});
  note_readers_changed(tx, before);
  const std::string label = before.empty() ? "staff-" + crypto::random_name(4) : before[0].text(1);
  if (role != Role::kMember) {
    note_readers_changed(
        tx, tx.exec(R"(INSERT INTO seats (id, label, role, board_id, account_id)
                       VALUES ($1, $2, $3, $4, $5) RETURNING board_id)",
                    {crypto::random_id(), label, name_of(role), board_id, account_id}));
  }
  record(tx, Staff::host_operator(),
         role == Role::kAdmin       ? "make_admin"
         : role == Role::kModerator ? "make_moderator"
                                    : "make_member",
         {board_id.value_or(0)}, label);
}

void leave_seats(db::Tx& tx, std::int64_t account_id) {
  note_readers_changed(
      tx, tx.exec("DELETE FROM seats WHERE account_id = $1 RETURNING board_id", {account_id}));
}

}  // namespace breakroom::moderation
