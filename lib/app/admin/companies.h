// Which domains can sign up, and for which company.
#pragma once

#include "lib/moderation/access/moderating.h"
#include "lib/people/companies/companies.h"
#include "lib/people/companies/import_plan.h"

namespace breakroom::actions {

// Returns false if it was listed for that company already.
bool add_domain(const Context& context, const Staff& admin, const Domain& domain,
                std::string_view company);

// Its members stay signed in and keep their boards. Their badge changes. Returns the company that
// it had, if that was another.
std::optional<std::string> move_domain(const Context& context, const Staff& admin,
                                       const Domain& domain, std::string_view company);

// Its members keep their accounts, and lose their company and their tokens.
void remove_domain(const Context& context, const Staff& admin, const Domain& domain);

void dismiss_domain_request(const Context& context, const Staff& admin, const Domain& domain);

struct ImportRequest {
  std::vector<companies::DomainLine> lines;
  std::string company;                // For lines that name none.
  bool may_move = false;              // Without it, a domain of another company's is refused.
  std::optional<std::string> digest;  // Of the plan that the admin saw. Any other is refused.
};

// Returns what it did.
companies::ImportPlan import_domains(const Context& context, const Staff& admin,
                                     const ImportRequest& request);

void change_company(const Context& context, const Staff& admin, CompanyId id, std::string_view name,
                    std::string_view networks);

}  // namespace breakroom::actions
