#include "lib/app/reading/setup.h"

#include "lib/app/acts/acts.h"
#include "lib/moderation/staff/seats.h"
#include "lib/site/contacts.h"
#include "lib/site/site_state.h"

namespace breakroom::reading {
namespace {

bool is_site_shared(ReadTx& tx) {
  return tx.any(R"(SELECT WHERE EXISTS (SELECT FROM accounts OFFSET 1)
                             OR EXISTS (SELECT FROM invites WHERE NOT revoked))");
}

std::optional<Board> first_board(ReadTx& tx) {
  const std::vector<Board> boards = access::list_boards(tx);
  if (boards.empty()) return std::nullopt;
  return *std::ranges::min_element(boards, {}, [](const Board& board) {
    return std::pair(board.settings.domains.empty(), board.id);
  });
}

std::optional<companies::Company> first_company(ReadTx& tx, const std::optional<Board>& board) {
  if (board && !board->settings.domains.empty())
    return companies::owner_of(tx, Domain::parse(board->settings.domains[0]));
  std::vector<companies::Company> listed = companies::list(tx, "", 1);
  return listed.empty() ? std::nullopt : std::optional(std::move(listed[0]));
}

}  // namespace

Setup read_setup(ReadTx& tx) {
  Setup setup{.board = first_board(tx),
              .contact = site_state::contact(tx),
              .seen_contact = acts::seen(tx, acts::kContact, {}),
              .is_shared = is_site_shared(tx)};
  setup.company = first_company(tx, setup.board);
  setup.has_contact = !setup.contact.empty() || contacts::files_without_contact(tx.config).empty();
  if (!setup.board) return setup;
  const BoardId board = setup.board->id;
  setup.has_thread = tx.any("SELECT FROM readable_threads WHERE board_id = $1 LIMIT 1", {board});
  setup.has_vacant_seat = std::ranges::any_of(staff::list_seats(tx), [&](const staff::Seat& seat) {
    return seat.position.board == board && !seat.holder;
  });
  return setup;
}

bool awaits_setup(ReadTx& tx, AccountId account) {
  const auto staff = access::find_staff(tx, account);
  return staff && staff->is_admin && !(tx.any("SELECT FROM threads LIMIT 1") && is_site_shared(tx));
}

}  // namespace breakroom::reading
