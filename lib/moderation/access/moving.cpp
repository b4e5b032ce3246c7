#include "lib/moderation/access/moving.h"

#include <set>

namespace breakroom::access {

std::optional<Code> refusal_of_move(ReadTx& tx, const Board& from, const Board& to) {
  const auto domains_of = [](const Board& board) {
    return std::set(board.settings.domains.begin(), board.settings.domains.end());
  };
  const bool has_same_domains = domains_of(from) == domains_of(to);
  if (!tx.any("SELECT WHERE may_show($1, $2)", {from.id, to.id})) {
    return has_same_domains && !to.audience.admits_all_members ? Code::kMoveToOtherStaff
                                                               : Code::kMoveToOutsiders;
  }
  // Whoever went on posting in it there would be seen to work at one of those domains.
  return has_same_domains ? std::nullopt : std::optional(Code::kMoveShowsEmployer);
}

}  // namespace breakroom::access
