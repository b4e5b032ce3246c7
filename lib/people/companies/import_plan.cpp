#include "lib/people/companies/import_plan.h"

#include <map>

#include "lib/people/companies/companies.h"
#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::companies {
namespace {

// Each domain once, with the company that any of its lines names.
std::vector<DomainLine> without_repeats(const std::vector<DomainLine>& lines) {
  std::vector<DomainLine> single;
  std::map<std::string, std::size_t> places;
  for (const DomainLine& line : lines) {
    const auto [place, is_new] = places.emplace(line.domain.ascii(), single.size());
    if (is_new) single.push_back(line);
    DomainLine& first = single[place->second];
    if (first.company.empty()) first = line;
    if (line.company.empty() || text::fold(line.company) == text::fold(first.company)) continue;
    throw Refusal(Code::kListDomainTwice,
                  {{"line", line.line}, {"first", first.line}, {"domain", line.domain.display()}});
  }
  return single;
}

}  // namespace

std::string ImportPlan::digest() const {
  std::string all;
  for (const auto* steps : {&added, &moved}) {
    for (const ImportStep& step : *steps)
      all += step.domain.ascii() + "\t" + step.company + "\t" + step.moves_from + "\n";
  }
  return crypto::sha256(all);
}

ImportPlan plan_import(ReadTx& tx, const std::vector<DomainLine>& lines, std::string_view company) {
  const std::string otherwise = checked_line(company, Field::kCompany, kMaxName, Need::kOptional);
  const std::vector<DomainLine> single = without_repeats(lines);
  std::vector<std::string> domains;
  std::vector<std::string> names;
  for (const DomainLine& line : single) {
    domains.push_back(line.domain.ascii());
    names.push_back(text::is_blank(line.company) ? otherwise : line.company);
  }
  const db::Rows listed = tx.exec(
      R"(SELECT c.name, lower(w.company) IN ('', lower(c.name)) AS stays
         FROM unnest($1::text[], $2::text[]) WITH ORDINALITY w (domain, company, place)
         LEFT JOIN domains d ON d.name = w.domain LEFT JOIN companies c ON c.id = d.company_id
         ORDER BY place)",
      {domains, names});
  ImportPlan plan;
  for (std::size_t index = 0; index < single.size(); ++index) {
    const Domain& domain = single[index].domain;
    const std::string& name = names[index];
    if (listed[index].is_null("name")) {
      plan.added.push_back(
          {domain, name.empty() ? text::truncate(domain.display(), kMaxName) : name});
    } else if (!listed[index].boolean("stays")) {
      plan.moved.push_back({domain, name, listed[index].text("name")});
    }
  }
  plan.unchanged = std::ssize(lines) - std::ssize(plan.added) - std::ssize(plan.moved);
  return plan;
}

}  // namespace breakroom::companies
