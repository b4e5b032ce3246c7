// Importing a list of domains.
#pragma once

#include "lib/moderation/access/moderating.h"
#include "lib/people/companies/import_plan.h"

namespace breakroom::actions {

struct ImportRequest {
  std::vector<companies::DomainLine> lines;
  std::string company;                // Lines that name no company get this one.
  bool may_move = false;              // Without it, a domain of another company's is refused.
  std::optional<std::string> digest;  // Names the plan that the admin saw. Any other is refused.
};

// Returns what it did.
companies::ImportPlan import_domains(const Context& context, const Staff& admin,
                                     const ImportRequest& request);

}  // namespace breakroom::actions
