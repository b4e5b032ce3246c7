#include "fcgi/account/entrance.h"

#include "fcgi/account/destination.h"
#include "lib/companies/companies.h"

namespace breakroom::web {

Reply show_entrance(const Visit& visit, const Page& page) {
  fill_destination(page, destination(visit));
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  page.show("ON_COMPANY_NETWORK", companies::is_company_network(tx, visit.ip_address()));
  return page.reply();
}

}  // namespace breakroom::web
