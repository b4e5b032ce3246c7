#include "lib/companies/companies.h"

#include "lib/companies/requests.h"
#include "lib/fields/fields.h"

namespace breakroom::companies {
namespace {

std::string checked_name(std::string_view name) {
  return checked_line(name, Field::kCompany, kMaxName, Need::kRequired);
}

}  // namespace

bool add_domain(db::Tx& tx, const Domain& domain, std::string_view company) {
  const auto id = tx.one(R"(INSERT INTO companies AS c (name) VALUES ($1)
                            ON CONFLICT (lower(name)) DO UPDATE SET name = c.name RETURNING id)",
                         {checked_name(company)})
                      .get<CompanyId>("id");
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

bool is_listed(db::Tx& tx, const Domain& domain) {
  return tx.any("SELECT FROM domains WHERE name = $1", {domain.ascii()});
}

void remove_domain(db::Tx& tx, const Domain& domain) {
  const auto row =
      tx.find("DELETE FROM domains WHERE name = $1 RETURNING company_id", {domain.ascii()});
  if (!row) {
    throw Refusal(Refusal::Kind::kNotFound, Code::kUnlistedDomain, {{"domain", domain.display()}});
  }
  tx.exec(R"(DELETE FROM companies
             WHERE id = $1 AND NOT EXISTS (SELECT FROM domains WHERE company_id = $1))",
          {row->get<CompanyId>("company_id")});
}

void count_code_sent(db::Tx& tx, const Domain& domain) {
  if (!tx.any("UPDATE domains SET codes_sent = codes_sent + 1 WHERE name = $1 RETURNING 1",
              {domain.ascii()})) {
    throw Refusal(Code::kUnlistedDomain, {{"domain", domain.display()}});
  }
}

void count_code_confirmed(db::Tx& tx, const Domain& domain) {
  tx.exec("UPDATE domains SET codes_confirmed = codes_confirmed + 1 WHERE name = $1",
          {domain.ascii()});
}

std::vector<Company> list(db::Tx& tx, std::string_view search, std::optional<int> limit) {
  std::vector<Company> companies;
  for (const db::Row& row : tx.exec(
           R"(SELECT c.id, c.name, array_to_string(c.networks, E'\n') AS networks,
                     d.name AS domain, d.codes_sent, d.codes_confirmed
              FROM (SELECT * FROM companies c
                    WHERE strpos(lower(name), lower($1)) > 0 OR EXISTS (
                      SELECT FROM domains WHERE company_id = c.id AND strpos(name, lower($1)) > 0)
                    ORDER BY lower(name) LIMIT $2) c
              JOIN domains d ON d.company_id = c.id ORDER BY lower(c.name), d.name)",
           {checked_line(search, Field::kSearch, 200, Need::kOptional), limit})) {
    const auto id = row.get<CompanyId>("id");
    if (companies.empty() || companies.back().id != id)
      companies.push_back({id, row.text("name"), row.text("networks")});
    companies.back().domains.push_back(
        {row.text("domain"), row.bigint("codes_sent"), row.bigint("codes_confirmed")});
  }
  return companies;
}

std::optional<CompanyId> find(db::Tx& tx, std::string_view name) {
  return db::column<CompanyId>(
      tx.find("SELECT id FROM companies WHERE lower(name) = lower($1)", {checked_name(name)}),
      "id");
}

std::string stored_name(db::Tx& tx, CompanyId id) {
  const auto row = tx.find("SELECT name FROM companies WHERE id = $1", {id});
  if (!row) throw not_found();
  return row->text("name");
}

bool rename(db::Tx& tx, CompanyId id, std::string_view name) {
  if (find(tx, name).value_or(id) != id) throw Refusal(Code::kCompanyExists);
  return tx.any("UPDATE companies SET name = $2 WHERE id = $1 AND name <> $2 RETURNING 1",
                {id, checked_name(name)});
}

}  // namespace breakroom::companies
