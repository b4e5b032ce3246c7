// Apart from domain_list.cpp, so that the fuzzer links the parser without the database.
#include "lib/accounts/companies.h"
#include "lib/accounts/domain_list.h"
#include "lib/text/text.h"

namespace breakroom::accounts {

int import_domains(db::Tx& tx, const std::vector<DomainLine>& lines, const std::string& company) {
  int added = 0;
  for (const DomainLine& line : lines) {
    std::string name = line.company.empty() ? company : line.company;
    if (text::is_blank(name)) {
      if (is_listed(tx, line.domain)) continue;
      name = text::truncate(line.domain.display(), kMaxCompanyName);
    }
    added += add_domain(tx, line.domain, name);
  }
  return added;
}

}  // namespace breakroom::accounts
