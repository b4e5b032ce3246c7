#include "lib/app/admin/companies.h"

#include "lib/app/transaction.h"
#include "lib/base/refusal/refusal.h"
#include "lib/people/accounts/invites.h"
#include "lib/people/companies/requests.h"

namespace breakroom::actions {

bool add_domain(const Context& context, const Staff& admin, const Domain& domain,
                std::string_view company) {
  access::require_admin(admin);
  Transaction tx(context);
  const bool is_new = companies::add_domain(tx, domain, company);
  if (is_new) tx.log(admin, Act::kAddDomain, {}, domain.ascii());
  tx.commit();
  return is_new;
}

std::optional<std::string> move_domain(const Context& context, const Staff& admin,
                                       const Domain& domain, std::string_view company) {
  access::require_admin(admin);
  Transaction tx(context);
  auto before = companies::move_domain(tx, domain, company);
  if (before) tx.log(admin, Act::kMoveDomain, {}, domain.ascii());
  tx.commit();
  return before;
}

void remove_domain(const Context& context, const Staff& admin, const Domain& domain) {
  access::require_admin(admin);
  Transaction tx(context);
  companies::remove_domain(tx, domain);
  accounts::revoke_invites_to(tx, domain.ascii());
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

companies::ImportPlan import_domains(const Context& context, const Staff& admin,
                                     const ImportRequest& request) {
  access::require_admin(admin);
  Transaction tx(context);
  companies::ImportPlan plan = companies::plan_import(tx, request.lines, request.company);
  if (request.digest && *request.digest != plan.digest()) throw Refusal(Code::kImportChanged);
  // Additions first, so that a company which only trades domains keeps its networks.
  for (const companies::ImportStep& step : plan.added)
    companies::add_domain(tx, step.domain, step.company);
  for (const companies::ImportStep& step : plan.moved) {
    if (!request.may_move) {
      throw Refusal(Code::kDomainTaken,
                    {{"domain", step.domain.display()}, {"company", step.moves_from}});
    }
    companies::move_domain(tx, step.domain, step.company);
    tx.log(admin, Act::kMoveDomain, {}, step.domain.ascii());
  }
  if (!plan.added.empty())
    tx.log(admin, Act::kImportDomains, {}, std::to_string(plan.added.size()));
  tx.commit();
  return plan;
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
