#include "lib/actions/companies.h"

#include "lib/actions/transaction.h"
#include "lib/companies/requests.h"
#include "lib/text/text.h"

namespace breakroom::actions {

void add_domain(const Context& context, const Staff& admin, const Domain& domain,
                std::string_view company) {
  access::require_admin(admin);
  Transaction tx(context);
  if (companies::add_domain(tx, domain, company))
    tx.log(admin, Act::kAddDomain, {}, domain.ascii());
  tx.commit();
}

void remove_domain(const Context& context, const Staff& admin, const Domain& domain) {
  access::require_admin(admin);
  Transaction tx(context);
  companies::remove_domain(tx, domain);
  accounts::revoke_tokens_at(context, tx, domain.ascii());
  tx.log(admin, Act::kRemoveDomain, {}, domain.ascii());
  tx.commit();
}

void dismiss_domain_request(const Context& context, const Staff& admin, const Domain& domain) {
  access::require_admin(admin);
  Transaction tx(context);
  if (companies::dismiss_request(tx, domain))
    tx.log(admin, Act::kDismissDomain, {}, domain.ascii());
  tx.commit();
}

int import_domains(const Context& context, const Staff& admin,
                   const std::vector<companies::DomainLine>& lines, const std::string& company) {
  access::require_admin(admin);
  Transaction tx(context);
  int added = 0;
  for (const companies::DomainLine& line : lines) {
    std::string name = line.company.empty() ? company : line.company;
    if (text::is_blank(name)) {
      if (companies::is_listed(tx, line.domain)) continue;
      name = text::truncate(line.domain.display(), companies::kMaxName);
    }
    added += companies::add_domain(tx, line.domain, name);
  }
  if (added > 0) tx.log(admin, Act::kImportDomains, {}, std::to_string(added));
  tx.commit();
  return added;
}

void change_company(const Context& context, const Staff& admin, CompanyId id, std::string_view name,
                    std::string_view networks) {
  access::require_admin(admin);
  Transaction tx(context);
  const bool is_renamed = companies::rename(tx, id, name);
  const std::string stored = companies::stored_name(tx, id);
  if (companies::set_networks(tx, id, networks) || is_renamed)
    tx.log(admin, Act::kChangeCompany, {}, stored);
  tx.commit();
}

}  // namespace breakroom::actions
