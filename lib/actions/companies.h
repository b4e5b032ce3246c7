// Which domains can sign up, and for which company.
#pragma once

#include "lib/access/moderating.h"
#include "lib/companies/companies.h"
#include "lib/companies/domain_list.h"

namespace breakroom::actions {

void add_domain(const Context& context, const Staff& admin, const Domain& domain,
                std::string_view company);

// Its members keep their accounts, and lose their company and their tokens.
void remove_domain(const Context& context, const Staff& admin, const Domain& domain);

void dismiss_domain_request(const Context& context, const Staff& admin, const Domain& domain);

// A domain without a company goes to `company` or, without that too, to one named after it.
// Returns how many were new.
int import_domains(const Context& context, const Staff& admin,
                   const std::vector<companies::DomainLine>& lines, const std::string& company);

void change_company(const Context& context, const Staff& admin, CompanyId id, std::string_view name,
                    std::string_view networks);

}  // namespace breakroom::actions
