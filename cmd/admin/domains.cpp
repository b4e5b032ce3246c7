#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/app/admin/import.h"
#include "lib/base/phrases/phrases.h"
#include "lib/people/companies/companies.h"

namespace breakroom::admin {
namespace {

companies::ImportPlan print_plan(Call& call, const std::vector<companies::DomainLine>& lines) {
  companies::ImportPlan plan =
      look_up(call.context(), companies::plan_import, lines, call.text("--company"));
  for (const companies::ImportStep& step : plan.added)
    std::cout << "add\t" << step.domain.ascii() << '\t' << step.company << '\n';
  for (const companies::ImportStep& step : plan.moved) {
    std::cout << "move\t" << step.domain.ascii() << '\t' << step.company << "\tfrom "
              << step.moves_from << '\n';
  }
  return plan;
}

void run_import(Call& call) {
  const companies::DomainList list(
      call.text("FILE"),
      {call.text("--domain-column"), call.text("--company-column"), call.has("--company")});
  const auto lines = list.lines();
  if (list.header_line() > 0) {
    const auto names = list.company_column();
    std::cerr << "Line " << list.header_line() << " is read as the header. Column of the domains: "
              << list.describe(list.domain_column())
              << ". Of the companies: " << (names ? list.describe(*names) : "none") << ".\n";
  }
  const bool is_dry = call.has("--dry-run");
  const companies::ImportPlan plan =
      is_dry ? print_plan(call, lines)
             : actions::import_domains(call.context(), host_operator(),
                                       {lines, call.text("--company"), call.has("--move")});
  std::cout << (is_dry ? "Nothing is changed. It would be: " : "") << plan.added.size()
            << " added, " << plan.unchanged << " already listed";
  if (!plan.moved.empty()) std::cout << ", " << plan.moved.size() << " moved";
  std::cout << (plan.moved.empty() || call.has("--move") ? "\n" : " (needs --move)\n");
}

}  // namespace

void add_domain(Call& call) {
  call.perform(acts::kAddDomain,
               {{"domain", call.text("DOMAIN")}, {"company", call.text("--company")}});
}

void move_domain(Call& call) {
  call.perform(acts::kMoveDomain, {{"moved", call.text("DOMAIN")}, {"to", call.text("--company")}});
}

void remove_domain(Call& call) {
  call.perform(acts::kRemoveDomain, {{"domain", call.text("DOMAIN")}});
}

void import_domains(Call& call) {
  try {
    run_import(call);
  } catch (const Refusal& refusal) {
    const bool is_taken = refusal.code() == Code::kDomainTaken;
    if (!is_taken && refusal.code() != Code::kListNeedsHeader &&
        refusal.code() != Code::kListUnclearColumn) {
      throw;
    }
    throw std::runtime_error(
        Phrases(call.config().paths.share, "en").say(refusal) +
        (is_taken ? " --move lets the file move it, and --dry-run shows all that would move."
                  : " Give --domain-column or --company-column a number or a title. If no column "
                    "has the companies, give --company-column none."));
  }
}

void list_domains(Call& call) {
  for (const auto& company :
       look_up(call.context_without_keys(), companies::list, call.text("--search"), std::nullopt)) {
    for (const companies::ListedDomain& domain : company.domains) {
      std::cout << domain.name << '\t' << domain.codes_sent << " sent\t" << domain.codes_confirmed
                << " confirmed\t" << company.name;
      // Last, since programs read the other columns by their place.
      if (domain.codes_refused > 0) std::cout << '\t' << domain.codes_refused << " refused";
      std::cout << '\n';
    }
  }
}

}  // namespace breakroom::admin
