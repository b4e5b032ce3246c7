#include "lib/people/companies/companies.h"

#include "lib/people/companies/requests.h"
#include "lib/prose/fields.h"

namespace breakroom::companies {
namespace {

std::string checked_name(std::string_view name) {
  return checked_line(name, Field::kCompany, kMaxName, Need::kRequired);
}

CompanyId find_or_add(WriteTx& tx, std::string_view company) {
  const db::Row row = tx.one(R"(INSERT INTO companies AS c (name) VALUES ($1)
                                ON CONFLICT (lower(name)) DO UPDATE SET name = c.name RETURNING id)",
                             {checked_name(company)});
  return row.get<CompanyId>("id");
}

// Returns the company in a row of `domains`. The row is missing if the domain is not listed.
CompanyId owner_in(const std::optional<db::Row>& row, const Domain& domain) {
  if (row) return row->get<CompanyId>("company_id");
  throw Refusal(Refusal::Kind::kNotFound, Code::kUnlistedDomain, {{"domain", domain.display()}});
}

void remove_if_empty(WriteTx& tx, CompanyId id) {
  tx.exec(R"(DELETE FROM companies
             WHERE id = $1 AND NOT EXISTS (SELECT FROM domains WHERE company_id = $1))",
          {id});
}

// The companies that match the search in $1.
const std::string kFoundCompanies = R"(SELECT * FROM companies
    WHERE strpos(lower(name), lower($1)) > 0
      OR id IN (SELECT company_id FROM domains WHERE strpos(name, lower($1)) > 0))";
const std::string kWithDomains = " c JOIN domains d ON d.company_id = c.id ";
const std::string kByCompanyAndDomain = " ORDER BY lower(c.name), d.name";

std::string checked_search(std::string_view search) {
  return checked_line(search, Field::kSearch, 200, Need::kOptional);
}

// `from` has companies as `c`, and their domains as `d`.
std::vector<Company> read_companies(ReadTx& tx, const std::string& from, db::Params params) {
  std::vector<Company> companies;
  for (const db::Row& row : tx.exec(
           R"(SELECT c.id, c.name, array_to_string(c.networks, E'\n') AS networks,
                     d.name AS domain, d.codes_sent, d.codes_confirmed, d.codes_refused FROM )" +
               from + kByCompanyAndDomain,
           params)) {
    const auto id = row.get<CompanyId>("id");
    if (companies.empty() || companies.back().id != id)
      companies.push_back({id, row.text("name"), row.text("networks")});
    companies.back().domains.push_back({row.text("domain"), row.bigint("codes_sent"),
                                        row.bigint("codes_confirmed"),
                                        row.bigint("codes_refused")});
  }
  return companies;
}

}  // namespace

bool add_domain(WriteTx& tx, const Domain& domain, std::string_view company) {
  const CompanyId id = find_or_add(tx, company);
  dismiss_request(tx, domain);
  if (tx.any("INSERT INTO domains VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1",
             {domain.ascii(), id})) {
    return true;
  }
  const db::Row owner = tx.one(
      "SELECT c.id, c.name FROM domains d JOIN companies c ON c.id = company_id WHERE d.name = $1",
      {domain.ascii()});
  if (owner.get<CompanyId>("id") == id) return false;
  throw Refusal(Code::kDomainTaken,
                {{"domain", domain.display()}, {"company", owner.text("name")}});
}

bool is_listed(ReadTx& tx, const Domain& domain) {
  return tx.any("SELECT FROM domains WHERE name = $1", {domain.ascii()});
}

std::vector<std::string> those_not_listed(ReadTx& tx, const std::vector<std::string>& domains) {
  return db::column<std::string>(
      tx.exec("SELECT unnest($1::text[]) AS name EXCEPT SELECT name FROM domains ORDER BY 1",
              {domains}),
      "name");
}

bool move_domain(WriteTx& tx, const Domain& domain, std::string_view company) {
  const CompanyId to = find_or_add(tx, company);
  const CompanyId from = owner_in(
      tx.find("SELECT company_id FROM domains WHERE name = $1 FOR NO KEY UPDATE", {domain.ascii()}),
      domain);
  if (from == to) return false;
  tx.exec("UPDATE domains SET company_id = $2 WHERE name = $1", {domain.ascii(), to});
  tx.exec(R"(UPDATE companies c
             SET networks = ARRAY(SELECT DISTINCT unnest(c.networks || gone.networks) ORDER BY 1)
             FROM companies gone WHERE c.id = $2 AND gone.id = $1
               AND NOT EXISTS (SELECT FROM domains WHERE company_id = $1))",
          {from, to});
  remove_if_empty(tx, from);
  return true;
}

void remove_domain(WriteTx& tx, const Domain& domain) {
  const auto row =
      tx.find("DELETE FROM domains WHERE name = $1 RETURNING company_id", {domain.ascii()});
  remove_if_empty(tx, owner_in(row, domain));
}

std::vector<std::string> domains_named(ReadTx& tx, std::string_view typed) {
  const std::string name = checked_line(typed, Field::kCompany, 300, Need::kRequired);
  try {
    if (const Domain domain = Domain::parse(name); is_listed(tx, domain)) return {domain.ascii()};
  } catch (const Refusal&) {  // It is a company's name.
  }
  const db::Rows rows =
      tx.exec(R"(SELECT d.name FROM domains d JOIN companies c ON c.id = company_id
                                   WHERE lower(c.name) = lower($1) ORDER BY d.name)",
              {name});
  if (rows.empty()) throw Refusal(Code::kNoSuchCompany, {{"company", name}});
  return db::column<std::string>(rows, "name");
}

void count_code_sent(WriteTx& tx, const Domain& domain) {
  if (!tx.any("UPDATE domains SET codes_sent = codes_sent + 1 WHERE name = $1 RETURNING 1",
              {domain.ascii()})) {
    throw Refusal(Code::kUnlistedDomain, {{"domain", domain.display()}});
  }
}

void count_code_confirmed(WriteTx& tx, const Domain& domain) {
  tx.exec("UPDATE domains SET codes_confirmed = codes_confirmed + 1 WHERE name = $1",
          {domain.ascii()});
}

void count_code_refused(WriteTx& tx, const Domain& domain) {
  tx.exec("UPDATE domains SET codes_refused = codes_refused + 1 WHERE name = $1", {domain.ascii()});
}

std::vector<Company> list(ReadTx& tx, std::string_view search, std::optional<int> limit) {
  return read_companies(tx,
                        "(" + kFoundCompanies + " ORDER BY lower(name) LIMIT $2)" + kWithDomains,
                        {checked_search(search), limit});
}

Paged<Company> list_page(ReadTx& tx, std::string_view search, const PageRequest& wanted) {
  const db::Rows all = tx.exec(
      "SELECT c.id, d.name FROM (" + kFoundCompanies + ")" + kWithDomains + kByCompanyAndDomain,
      {checked_search(search)});
  const auto page = cut_page(all, wanted, [](const db::Row& row) { return row.text("id"); });
  return {page.paging, read_companies(tx, "companies" + kWithDomains + "WHERE d.name = ANY ($1)",
                                      {db::column<std::string>(page.rows, "name")})};
}

std::optional<CompanyId> find(ReadTx& tx, std::string_view name) {
  return db::column<CompanyId>(
      tx.find("SELECT id FROM companies WHERE lower(name) = lower($1)", {checked_name(name)}),
      "id");
}

std::optional<Company> find(ReadTx& tx, CompanyId id) {
  const auto row = tx.find(
      R"(SELECT name, array_to_string(networks, E'\n') AS networks FROM companies WHERE id = $1)",
      {id});
  if (!row) return std::nullopt;
  return Company{id, row->text("name"), row->text("networks")};
}

std::optional<Company> owner_of(ReadTx& tx, const Domain& domain) {
  const auto row = tx.find("SELECT company_id FROM domains WHERE name = $1", {domain.ascii()});
  return row ? find(tx, row->get<CompanyId>("company_id")) : std::nullopt;
}

bool rename(WriteTx& tx, CompanyId id, std::string_view name) {
  if (find(tx, name).value_or(id) != id) throw Refusal(Code::kCompanyExists);
  return tx.any("UPDATE companies SET name = $2 WHERE id = $1 AND name <> $2 RETURNING 1",
                {id, checked_name(name)});
}

}  // namespace breakroom::companies
