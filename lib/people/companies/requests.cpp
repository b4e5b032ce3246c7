#include "lib/people/companies/requests.h"

namespace breakroom::companies {

void count_request(WriteTx& tx, const Domain& domain, Date today) {
  tx.exec(R"(INSERT INTO domain_requests AS r (name, asked_on) VALUES ($1, $2)
             ON CONFLICT (name) DO UPDATE SET requests = r.requests + 1, asked_on = $2)",
          {domain.ascii(), today});
}

Paged<DomainRequest> list_requests(ReadTx& tx, int page) {
  const Paging paging(tx.one("SELECT count(*) FROM domain_requests").bigint("count"), page);
  const db::Rows rows = tx.exec(
      "SELECT name, requests FROM domain_requests ORDER BY requests DESC, name LIMIT $1 OFFSET $2",
      {kRowsPerPage, paging.offset()});
  return {paging, db::map(rows, [](const db::Row& row) {
            return DomainRequest{row.text("name"), row.integer("requests")};
          })};
}

bool dismiss_request(WriteTx& tx, const Domain& domain) {
  return tx.any("DELETE FROM domain_requests WHERE name = $1 RETURNING 1", {domain.ascii()});
}

void expire_requests(WriteTx& tx, Date today) {
  tx.exec("DELETE FROM domain_requests WHERE asked_on < $1", {today - Days(365)});
}

}  // namespace breakroom::companies
