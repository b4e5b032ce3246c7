#include "fcgi/account/entrance.h"

#include "fcgi/account/destination.h"
#include "lib/people/companies/companies.h"

namespace breakroom::web {

Reply show_entrance(const Call& call, const Page& page) {
  fill_destination(page, destination(call));
  page.show("ON_COMPANY_NETWORK", call.look_up(companies::is_company_network, call.ip_address()));
  return page.reply();
}

}  // namespace breakroom::web
