// Companies, their domains and their networks.
#pragma once

#include "lib/base/paging.h"
#include "lib/people/mail/address.h"
#include "lib/store/transaction.h"

namespace breakroom {

using CompanyId = db::Id<struct CompanyTag, int>;

namespace companies {

inline constexpr int kMaxName = 80;

struct ListedDomain {
  std::string name;
  std::int64_t codes_sent = 0;
  std::int64_t codes_confirmed = 0;
  std::int64_t codes_refused = 0;  // The relay refused these for good.
};

struct Company {
  CompanyId id;
  std::string name;
  std::string networks;  // One a line.
  std::vector<ListedDomain> domains;
};

// Makes the company if it is new, whatever its letter case. Returns false if the domain was listed
// for it already, and refuses one that is another company's.
bool add_domain(WriteTx& tx, const Domain& domain, std::string_view company);

bool is_listed(ReadTx& tx, const Domain& domain);
std::vector<std::string> those_not_listed(ReadTx& tx, const std::vector<std::string>& domains);

// The listed domain that was typed, or else all of the company of that name. Refuses any other.
std::vector<std::string> domains_named(ReadTx& tx, std::string_view typed);

// Moving and removing refuse a domain that is not listed. A company goes with its last domain, and
// a move then takes its networks along. A move returns false if the domain was there already.
bool move_domain(WriteTx& tx, const Domain& domain, std::string_view company);
void remove_domain(WriteTx& tx, const Domain& domain);

// `count_code_sent` refuses a domain that is not listed itself: a subdomain is a domain of its own.
void count_code_sent(WriteTx& tx, const Domain& domain);
void count_code_confirmed(WriteTx& tx, const Domain& domain);
void count_code_refused(WriteTx& tx, const Domain& domain);

// Lists by name the companies whose name or domain contains `search`.
std::vector<Company> list(ReadTx& tx, std::string_view search, std::optional<int> limit);
// The same list by pages of domains, so a company that has many goes on over several.
Paged<Company> list_page(ReadTx& tx, std::string_view search, const PageRequest& wanted);

std::optional<CompanyId> find(ReadTx& tx, std::string_view name);

// These two leave out the company's domains.
std::optional<Company> find(ReadTx& tx, CompanyId id);
std::optional<Company> owner_of(ReadTx& tx, const Domain& domain);

// These return false if nothing changed. `typed` lists up to 1,000 ranges or addresses.
bool rename(WriteTx& tx, CompanyId id, std::string_view name);
bool set_networks(WriteTx& tx, CompanyId id, std::string_view typed);

// Stores nothing.
bool is_company_network(ReadTx& tx, const std::string& ip_address);

}  // namespace companies
}  // namespace breakroom
