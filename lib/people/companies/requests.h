// Visitors' wishes for domains that are not listed. Only their count is stored.
#pragma once

#include "lib/base/paging.h"
#include "lib/people/mail/address.h"
#include "lib/store/transaction.h"

namespace breakroom::companies {

struct DomainRequest {
  std::string name;
  int requests = 0;
};

void count_request(WriteTx& tx, const Domain& domain, Date today);
Paged<DomainRequest> list_requests(ReadTx& tx, int page);  // The most wanted come first.
bool dismiss_request(WriteTx& tx, const Domain& domain);   // Returns false if there was none.
void expire_requests(WriteTx& tx, Date today);

}  // namespace breakroom::companies
