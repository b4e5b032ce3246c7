#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/actions/companies.h"

namespace breakroom::admin {

void add_domain(Call& call) {
  actions::add_domain(call.context(), host_operator(), Domain::parse(call.text("DOMAIN")),
                      call.text("--company"));
}

void remove_domain(Call& call) {
  actions::remove_domain(call.context(), host_operator(), Domain::parse(call.text("DOMAIN")));
}

void import_domains(Call& call) {
  const auto lines = companies::parse_domain_list(call.text("FILE"));
  const int added =
      actions::import_domains(call.context(), host_operator(), lines, call.text("--company"));
  std::cout << added << " added, " << std::ssize(lines) - added << " already listed\n";
}

void list_domains(Call& call) {
  db::Tx tx(call.db());
  for (const auto& company : companies::list(tx, call.text("--search"), std::nullopt)) {
    for (const companies::ListedDomain& domain : company.domains) {
      std::cout << domain.name << '\t' << domain.codes_sent << " sent\t" << domain.codes_confirmed
                << " confirmed\t" << company.name << '\n';
    }
  }
}

}  // namespace breakroom::admin
