#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/accounts/companies.h"
#include "lib/accounts/domain_list.h"
#include "lib/moderation/log.h"

namespace breakroom::admin {

void add_domain(Call& call) {
  const Domain domain = Domain::parse(call.text("DOMAIN"));
  db::Tx tx(call.db());
  if (accounts::add_domain(tx, domain, call.text("--company"))) {
    moderation::record(tx, host_operator(), "add_domain", {}, domain.ascii());
  }
  tx.commit();
}

void remove_domain(Call& call) {
  const Domain domain = Domain::parse(call.text("DOMAIN"));
  db::Tx tx(call.db());
  accounts::remove_domain(call.site(), tx, domain);
  moderation::record(tx, host_operator(), "remove_domain", {}, domain.ascii());
  tx.commit();
}

void import_domains(Call& call) {
  const auto lines = accounts::parse_domain_list(call.text("FILE"));
  db::Tx tx(call.db());
  const int added = accounts::import_domains(tx, lines, call.text("--company"));
  moderation::record(tx, host_operator(), "import_domains", {}, std::to_string(added));
  tx.commit();
  std::cout << added << " added, " << std::ssize(lines) - added << " already listed\n";
}

void list_domains(Call& call) {
  db::Tx tx(call.db());
  for (const accounts::Company& company :
       accounts::list_companies(tx, call.text("--search"), std::nullopt)) {
    for (const accounts::ListedDomain& domain : company.domains) {
      std::cout << domain.name << '\t' << domain.codes_sent << " sent\t" << domain.codes_confirmed
                << " confirmed\t" << company.name << '\n';
    }
  }
}

}  // namespace breakroom::admin
