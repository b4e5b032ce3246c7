#include "lib/moderation/access/reading.h"

#include "lib/base/refusal/refusal.h"

namespace breakroom {

Reader Member::as_reader() const {
  const auto& company = account.company_access();
  return {account.id, company ? std::optional(company->domain) : std::nullopt};
}

namespace access {

std::optional<Member> as_member(const Context& context, accounts::Account account,
                                const crypto::AuthorKey& key) {
  const auto standing = accounts::open_standing(context, key, account.sealed_standing);
  return standing ? std::optional(Member{std::move(account), key, *standing}) : std::nullopt;
}

bool may_read(const std::optional<Reader>& reader, const Board& board) {
  const Audience& audience = board.audience;
  if (!reader) return audience.is_public;
  return audience.admits_all_members ||
         (reader->domain && std::ranges::count(audience.domains, *reader->domain) > 0) ||
         std::ranges::count(audience.moderators, reader->account) > 0;
}

std::vector<BoardId> readable_ids(const std::optional<Reader>& reader,
                                  const std::vector<Board>& boards) {
  std::vector<BoardId> ids;
  for (const Board& board : boards) {
    if (may_read(reader, board)) ids.push_back(board.id);
  }
  return ids;
}

void require_reader(const std::optional<Reader>& reader, const Board& board) {
  if (!may_read(reader, board)) throw not_found();
}

Board readable_board(ReadTx& tx, const std::optional<Reader>& reader, const BoardName& name) {
  Board board = require_board(tx, name);
  require_reader(reader, board);
  return board;
}

}  // namespace access
}  // namespace breakroom
