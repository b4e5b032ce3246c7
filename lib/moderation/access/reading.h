// Who may read a board. To anyone else it does not exist.
#pragma once

#include "lib/moderation/access/board.h"
#include "lib/people/accounts/account.h"

namespace breakroom {

// A reader is what a token says of a member. Someone who is not signed in is an empty optional.
struct Reader {
  AccountId account;
  std::optional<std::string> domain;  // While its proof or its invite holds.
};

// Someone who is signed in, as the database knows them now.
struct Member {
  accounts::Account account;

  AccountId id() const { return account.id; }
  Reader as_reader() const;
};

namespace access {

bool may_read(const std::optional<Reader>& reader, const Board& board);
std::vector<BoardId> readable_ids(const std::optional<Reader>& reader,
                                  const std::vector<Board>& boards);

// These refuse with `not_found`.
void require_reader(const std::optional<Reader>& reader, const Board& board);
Board readable_board(ReadTx& tx, const std::optional<Reader>& reader, const BoardName& name);

}  // namespace access
}  // namespace breakroom
