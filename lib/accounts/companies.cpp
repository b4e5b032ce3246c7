#include "lib/accounts/companies.h"

#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"
#include "lib/site/rate_limit.h"

namespace breakroom::accounts {
namespace {

std::string checked_name(std::string_view name) {
  return checked_line(name, "company", kMaxCompanyName, Need::kRequired);
}

}  // namespace

bool add_domain(db::Tx& tx, const Domain& domain, std::string_view company) {
  const std::string name = checked_name(company);
  const int id = tx.one(R"(INSERT INTO companies AS c (name) VALUES ($1)
                           ON CONFLICT (lower(name)) DO UPDATE SET name = c.name RETURNING id)",
                        {name})
                     .integer(0);
  dismiss_domain_request(tx, domain);
  if (tx.find("INSERT INTO domains VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1",
              {domain.ascii(), id})) {
    return true;
  }
  const db::Row owner = tx.one(
      R"(SELECT c.id, c.name FROM domains d
         JOIN companies c ON c.id = d.company_id WHERE d.name = $1)",
      {domain.ascii()});
  if (owner.integer(0) == id) return false;
  throw Refusal(Refusal::Kind::kConflict, "domain_taken",
                {{"domain", domain.display()}, {"company", owner.text(1)}});
}

bool is_listed(db::Tx& tx, const Domain& domain) {
  return tx.find("SELECT FROM domains WHERE name = $1", {domain.ascii()}).has_value();
}

void remove_domain(const Site& site, db::Tx& tx, const Domain& domain) {
  const auto row =
      tx.find("DELETE FROM domains WHERE name = $1 RETURNING company_id", {domain.ascii()});
  if (!row)
    throw Refusal(Refusal::Kind::kNotFound, "unlisted_domain", {{"domain", domain.display()}});
  tx.exec(
      R"(DELETE FROM companies
         WHERE id = $1 AND NOT EXISTS (SELECT FROM domains WHERE company_id = $1))",
      {row->integer(0)});
  const db::Rows members = tx.exec(
      "SELECT a.id FROM accounts a JOIN mailboxes m ON m.id = a.mailbox_id WHERE m.domain = $1",
      {domain.ascii()});
  for (const db::Row& member : members) revoke_all_tokens(site, tx, member.bigint(0));
}

std::vector<Company> list_companies(db::Tx& tx, std::string_view search, std::optional<int> limit) {
  std::vector<Company> companies;
  for (const db::Row& row : tx.exec(
           R"(SELECT c.id, c.name, array_to_string(c.networks, E'\n'),
                     d.name, d.codes_sent, d.codes_confirmed
              FROM (SELECT * FROM companies c
                    WHERE strpos(lower(name), lower($1)) > 0 OR EXISTS (
                      SELECT FROM domains WHERE company_id = c.id AND strpos(name, lower($1)) > 0)
                    ORDER BY lower(name) LIMIT $2) c
              JOIN domains d ON d.company_id = c.id ORDER BY lower(c.name), d.name)",
           {checked_line(search, "search", 200, Need::kOptional), limit})) {
    if (companies.empty() || companies.back().id != row.integer(0)) {
      companies.push_back({row.integer(0), row.text(1), row.text(2)});
    }
    companies.back().domains.push_back({row.text(3), row.bigint(4), row.bigint(5)});
  }
  return companies;
}

void rename_company(db::Tx& tx, int company_id, std::string_view name) {
  if (find_company(tx, name).value_or(company_id) != company_id) {
    throw Refusal(Refusal::Kind::kConflict, "company_exists");
  }
  tx.exec("UPDATE companies SET name = $2 WHERE id = $1", {company_id, checked_name(name)});
}

std::optional<int> find_company(db::Tx& tx, std::string_view name) {
  const auto row =
      tx.find("SELECT id FROM companies WHERE lower(name) = lower($1)", {checked_name(name)});
  return row ? std::optional(row->integer(0)) : std::nullopt;
}

std::string badge_of(const Site& site, db::Tx& tx, const Account& account) {
  if (account.company.empty()) throw Refusal(Refusal::Kind::kForbidden, "no_company");
  const Config::Accounts& rules = site.config.accounts;
  const db::Row members = tx.one(
      R"(SELECT count(*) FROM (
           SELECT FROM domains own JOIN domains d USING (company_id) JOIN mailboxes m ON m.domain = d.name
           WHERE own.name = $1 AND EXISTS (
             SELECT FROM accounts WHERE mailbox_id = m.id AND closed_on IS NULL
               AND proven_on + $2::int > current_date)
           LIMIT $3) proven)",
      {account.domain, rules.proof_days, rules.badge_members});
  if (members.bigint(0) < rules.badge_members) {
    throw Refusal(Refusal::Kind::kForbidden, "company_too_small", {{"limit", rules.badge_members}});
  }
  return account.company;
}

void request_domain(const Site& site, db::Tx& tx, const Domain& domain) {
  if (is_listed(tx, domain)) {
    throw Refusal(Refusal::Kind::kConflict, "domain_listed", {{"domain", domain.display()}});
  }
  spend(site, tx, {"too_many_domain_requests", 300, kHour}, "");
  tx.exec(R"(INSERT INTO domain_requests AS r (name) VALUES ($1)
             ON CONFLICT (name) DO UPDATE SET requests = r.requests + 1, asked_on = current_date)",
          {domain.ascii()});
}

std::vector<DomainRequest> list_domain_requests(db::Tx& tx) {
  std::vector<DomainRequest> requests;
  for (const db::Row& row : tx.exec(
           "SELECT name, requests FROM domain_requests ORDER BY requests DESC, name LIMIT 100")) {
    requests.push_back({row.text(0), row.integer(1)});
  }
  return requests;
}

void dismiss_domain_request(db::Tx& tx, const Domain& domain) {
  tx.exec("DELETE FROM domain_requests WHERE name = $1", {domain.ascii()});
}

}  // namespace breakroom::accounts
