// A list of domains in a text or CSV file. docs/administration.md shows the forms that it takes.
#pragma once

#include <vector>

#include "lib/mail/address.h"

namespace breakroom::companies {

inline constexpr std::size_t kMaxDomainListBytes = 4 << 20;

struct DomainLine {
  int line = 0;
  Domain domain;
  std::string company;  // Empty if the file names none.
};

// A refusal names the line.
std::vector<DomainLine> parse_domain_list(std::string_view bytes);

}  // namespace breakroom::companies
