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

std::vector<BoardForm> read_board_forms(ReadTx& tx, const Staff& staff) {
  std::vector<BoardForm> forms;
  for (const Board& board : access::list_boards(tx)) {
    if (staff.is_admin || access::moderates(staff, board))
      forms.push_back(
          {board, unlisted_of(tx, board), acts::seen(tx, acts::kRestrictions, {{board.id}})});
  }
  return forms;
}

std::vector<CompanyForm> read_company_forms(ReadTx& tx, std::string_view search, int limit) {
  std::vector<CompanyForm> forms;
  for (const companies::Company& company : companies::list(tx, search, limit))
    forms.push_back({company, acts::seen(tx, acts::kCompanyDetails, {.item = company.id.str()})});
  return forms;
}

std::pair<std::optional<site_state::Notice>, std::string> read_notice_form(ReadTx& tx) {
  return {site_state::find_notice(tx), acts::seen(tx, acts::kNotice, {})};
}

}  // namespace breakroom::reading
