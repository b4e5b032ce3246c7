// Visitors' wishes for domains that are not listed. Only their count is kept.
#pragma once

#include "lib/people/mail/address.h"
#include "lib/store/db/db.h"

namespace breakroom::companies {

struct DomainRequest {
  std::string name;
  int requests = 0;
};

void count_request(db::Tx& tx, const Domain& domain, Date today);
std::vector<DomainRequest> list_requests(db::Tx& tx);    // The hundred most wanted.
bool dismiss_request(db::Tx& tx, const Domain& domain);  // False if there was none.
void expire_requests(db::Tx& tx, Date today);

}  // namespace breakroom::companies
