#include "lib/app/admin/import.h"

#include "lib/base/refusal/refusal.h"
#include "lib/moderation/staff/log.h"
#include "lib/people/companies/companies.h"

namespace breakroom::actions {

companies::ImportPlan import_domains(const Context& context, const Staff& admin,
                                     const ImportRequest& request) {
  access::require_admin(admin);
  WriteTx tx(context);
  companies::ImportPlan plan = companies::plan_import(tx, request.lines, request.company);
  if (request.digest && *request.digest != plan.digest()) throw Refusal(Code::kImportChanged);
  // Additions first, so that a company which only trades domains retains its networks.
  for (const companies::ImportStep& step : plan.added)
    companies::add_domain(tx, step.domain, step.company);
  for (const companies::ImportStep& step : plan.moved) {
    if (!request.may_move) {
      throw Refusal(Code::kDomainTaken,
                    {{"domain", step.domain.display()}, {"company", step.moves_from}});
    }
    companies::move_domain(tx, step.domain, step.company);
    staff::add_to_log(tx, admin.label, "act.move_domain", {}, step.domain.ascii());
  }
  if (!plan.added.empty())
    staff::add_to_log(tx, admin.label, "act.import_domains", {}, std::to_string(plan.added.size()));
  tx.commit();
  return plan;
}

}  // namespace breakroom::actions
