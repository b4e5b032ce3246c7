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

// The sanctions up to `version` that an author key is known to match. Any later ones are still to
// be tried, so an empty one is always right, and only slower.
struct SanctionMatches {
  std::int64_t version = 0;
  std::vector<std::int64_t> nonces;
};

// Someone who is signed in, as the database knows them now.
struct Member {
  accounts::Account account;
  crypto::AuthorKey key;
  accounts::Standing standing;
  SanctionMatches matches;

  AccountId id() const { return account.id; }
  Reader as_reader() const;
};

namespace access {

// Gives nothing if the key is not the account's.
std::optional<Member> as_member(const Context& context, accounts::Account account,
                                const crypto::AuthorKey& key);

bool may_read(const std::optional<Reader>& reader, const Board& board);
std::vector<BoardId> readable_ids(const std::optional<Reader>& reader,
                                  const std::vector<Board>& boards);

// These refuse with `not_found`.
void require_reader(const std::optional<Reader>& reader, const Board& board);
Board readable_board(ReadTx& tx, const std::optional<Reader>& reader, const BoardName& name);

}  // namespace access
}  // namespace breakroom
