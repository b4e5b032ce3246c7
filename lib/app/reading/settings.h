// What the forms for boards, companies and the notice show. Each `seen` is from acts::seen.
#pragma once

#include "lib/moderation/access/moderating.h"
#include "lib/people/companies/companies.h"
#include "lib/site/site_state.h"

namespace breakroom::reading {

struct BoardForm : Board {
  std::vector<std::string> unlisted;  // The board's domains at which nobody can sign up.
  std::string seen;
};

BoardForm read_board_form(ReadTx& tx, const BoardName& name);
// The boards that they moderate, or all for an admin.
Paged<BoardForm> read_board_forms(ReadTx& tx, const Staff& staff, const PageRequest& wanted);

struct CompanyForm : companies::Company {
  std::string seen;
};

Paged<CompanyForm> read_company_forms(ReadTx& tx, std::string_view search,
                                      const PageRequest& wanted);

std::pair<std::optional<site_state::Notice>, std::string> read_notice_form(ReadTx& tx);

}  // namespace breakroom::reading
