// How far a new site is on its way to a link that its admin can share.
#pragma once

#include "lib/moderation/access/moderating.h"
#include "lib/people/companies/companies.h"

namespace breakroom::reading {

struct Setup {
  std::optional<Board> board;  // The first company's board, or else the first board.
  // The company that such a board is for, or else the first that is listed.
  std::optional<companies::Company> company;
  bool has_vacant_seat = false;
  std::string contact;
  std::string seen_contact;  // See acts::seen.
  bool has_contact = false;  // It may be in the operator's files.
  bool has_thread = false;
  bool is_shared = false;  // An admin has made invites, or somebody has joined.
};

Setup read_setup(ReadTx& tx);

// Returns true for an admin of a site that has no thread yet, or that nobody was asked to join.
bool awaits_setup(ReadTx& tx, AccountId account);

}  // namespace breakroom::reading
