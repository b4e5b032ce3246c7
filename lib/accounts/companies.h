// Companies, their domains and their networks.
#pragma once

#include <vector>

#include "lib/accounts/account.h"
#include "lib/mail/address.h"

namespace breakroom::accounts {

inline constexpr int kMaxCompanyName = 80;

struct ListedDomain {
  std::string name;
  std::int64_t codes_sent = 0;
  std::int64_t codes_confirmed = 0;
};

struct Company {
  int id = 0;
  std::string name;
  std::string networks;  // One a line.
  std::vector<ListedDomain> domains;
};

// Makes the company if it is new, whatever its letter case. Returns false if the domain was listed
// for it already, and refuses one that is another company's.
bool add_domain(db::Tx& tx, const Domain& domain, std::string_view company);

bool is_listed(db::Tx& tx, const Domain& domain);

// Its members keep their accounts, and lose their company and their tokens. A company goes with its
// last domain.
void remove_domain(const Site& site, db::Tx& tx, const Domain& domain);

// By name, those whose name or domain contains `search`.
std::vector<Company> list_companies(db::Tx& tx, std::string_view search, std::optional<int> limit);

void rename_company(db::Tx& tx, int company_id, std::string_view name);
std::optional<int> find_company(db::Tx& tx, std::string_view name);

// Takes up to 1,000 ranges or addresses, parted by spaces, commas or lines.
void set_networks(db::Tx& tx, int company_id, std::string_view typed);

// Stores nothing.
bool is_company_network(db::Tx& tx, const std::string& ip_address);

// The name of the account's company. Refuses if it has none, or one too small to hide in.
std::string badge_of(const Site& site, db::Tx& tx, const Account& account);

struct DomainRequest {
  std::string name;
  int requests = 0;
};

// Counts a visitor's wish for a domain, and keeps nothing else of it.
void request_domain(const Site& site, db::Tx& tx, const Domain& domain);
std::vector<DomainRequest> list_domain_requests(db::Tx& tx);  // The hundred most wanted.
void dismiss_domain_request(db::Tx& tx, const Domain& domain);

}  // namespace breakroom::accounts
