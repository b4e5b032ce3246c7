// What importing a list would do to each of its domains.
#pragma once

#include "lib/people/companies/domain_list.h"
#include "lib/store/transaction.h"

namespace breakroom::companies {

struct ImportStep {
  Domain domain;
  std::string company;
  std::string moves_from;  // Its company now, if it has one.
};

struct ImportPlan {
  std::vector<ImportStep> added;
  std::vector<ImportStep> moved;
  std::int64_t unchanged = 0;  // Lines.

  // Differs for a plan that would do anything else.
  std::string digest() const;
};

// A line that names no company goes to `company`. Without that too, a listed domain stays where it
// is, and a new one gets a company named after it. Refuses a domain that the list gives to two.
ImportPlan plan_import(ReadTx& tx, const std::vector<DomainLine>& lines, std::string_view company);

}  // namespace breakroom::companies
