#include "lib/app/reading/settings.h"

#include "lib/app/acts/acts.h"

namespace breakroom::reading {
namespace {

std::vector<std::string> unlisted_of(ReadTx& tx, const Board& board) {
  const auto& domains = board.settings.domains;
  return domains.empty() ? domains : companies::those_not_listed(tx, domains);
}

}  // namespace

BoardForm read_board_form(ReadTx& tx, const BoardName& name) {
  const Board board = access::require_board(tx, name);
  return {
      board, unlisted_of(tx, board),
      acts::seen(tx, acts::kSettings, {{board.id}}) + acts::seen(tx, acts::kNaming, {{board.id}})};
}

Paged<BoardForm> read_board_forms(ReadTx& tx, const Staff& staff, const PageRequest& wanted) {
  std::vector<Board> all = access::list_boards(tx);
  std::erase_if(
      all, [&](const Board& board) { return !staff.is_admin && !access::moderates(staff, board); });
  const auto page = cut_page(all, wanted, [](const Board& board) { return board.name; });
  Paged<BoardForm> forms{page.paging};
  for (const Board& board : page.rows) {
    forms.rows.push_back(
        {board, unlisted_of(tx, board), acts::seen(tx, acts::kRestrictions, {{board.id}})});
  }
  return forms;
}

Paged<CompanyForm> read_company_forms(ReadTx& tx, std::string_view search,
                                      const PageRequest& wanted) {
  const auto page = companies::list_page(tx, search, wanted);
  Paged<CompanyForm> forms{page.paging};
  for (const companies::Company& company : page.rows)
    forms.rows.push_back(
        {company, acts::seen(tx, acts::kCompanyDetails, {.item = company.id.str()})});
  return forms;
}

std::pair<std::optional<site_state::Notice>, std::string> read_notice_form(ReadTx& tx) {
  return {site_state::find_notice(tx), acts::seen(tx, acts::kNotice, {})};
}

}  // namespace breakroom::reading
