// A board as it is loaded: always together with who may read it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "lib/forum/boards/boards.h"
#include "lib/people/accounts/ids.h"

namespace breakroom {

// Who may read a board. The view boards_with_audience is the one home of that rule.
struct Audience {
  bool is_public = false;  // Never, while the site is closed.
  bool admits_all_members = false;
  std::vector<std::string> domains;
  std::vector<AccountId> moderators;  // The accounts that have a seat on this board.

  // The site's staff do not moderate a company's board.
  bool is_unattended() const { return !admits_all_members && moderators.empty(); }
};

struct Board {
  BoardId id;
  std::string name;
  boards::Settings settings;
  boards::Restrictions restrictions;
  Audience audience;
};

namespace access {

// Reads a row of boards_with_audience as JSON, which is also how the host's snapshot holds it.
Board to_board(const nlohmann::json& row);

// A board is found by its former names too.
std::optional<Board> find_board(ReadTx& tx, const BoardName& name);
std::vector<Board> list_boards(ReadTx& tx);  // Sorts them by name.

// These refuse with `not_found`.
Board require_board(ReadTx& tx, const BoardName& name);
Board load_board(ReadTx& tx, BoardId id);
std::optional<BoardId> id_of(ReadTx& tx, const std::optional<BoardName>& name);  // If one is named.

// Costs less than loading the board again.
bool is_public_now(ReadTx& tx, BoardId id);

}  // namespace access
}  // namespace breakroom
