// A list of domains in a text or CSV file. docs/administration.md shows the forms that it takes.
#pragma once

#include <vector>

#include "lib/db/db.h"
#include "lib/mail/address.h"

namespace breakroom::accounts {

inline constexpr std::size_t kMaxDomainListBytes = 4 << 20;

struct DomainLine {
  int line = 0;
  Domain domain;
  std::string company;  // Empty if the file names none.
};

// A refusal names the line.
std::vector<DomainLine> parse_domain_list(std::string_view bytes);

// A domain without a company goes to `company` or, without that too, to one named after it.
// Returns how many were new.
int import_domains(db::Tx& tx, const std::vector<DomainLine>& lines, const std::string& company);

}  // namespace breakroom::accounts
