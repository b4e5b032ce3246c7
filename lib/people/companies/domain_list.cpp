#include "lib/people/companies/domain_list.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "lib/base/refusal/refusal.h"
#include "lib/people/companies/column_titles.h"
#include "lib/people/companies/companies.h"
#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"

namespace breakroom::companies {
namespace {

using text::TableRow;

constexpr std::size_t kMaxColumns = 50;

std::string cell(const TableRow& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column] : "";
}

// A web address is no mail domain, and nobody's address ends in www.
std::optional<Domain> domain_in(const TableRow& row, std::size_t column) {
  try {
    Domain domain = Domain::parse(cell(row, column));
    if (!domain.ascii().starts_with("www.")) return domain;
  } catch (const Refusal&) {
  }
  return std::nullopt;
}

// In plain text a name may follow its domain, after a space or a separator that few lines have.
TableRow split_plain_line(const TableRow& row) {
  constexpr const char* kBetween = " ,;";
  const std::string& line = row.cells[0];
  const auto end = line.find_first_of(kBetween);
  if (row.cells.size() > 1 || end == std::string::npos) return row;
  TableRow split{row.line, {line.substr(0, end)}};
  const auto rest = line.find_first_not_of(kBetween, end);
  if (rest != std::string::npos && line[rest] != '#') split.cells.push_back(line.substr(rest));
  return domain_in(split, 0) ? split : row;
}

bool has_domain(const TableRow& row) {
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (domain_in(row, column)) return true;
  }
  return false;
}

std::string as_typed(const std::string& typed) {
  return text::fold(text::clean_line(text::repair(typed)));
}

}  // namespace

DomainList::DomainList(std::string_view bytes, ColumnChoice choice) : choice_(std::move(choice)) {
  if (bytes.size() > kMaxDomainListBytes) {
    throw Refusal(Code::kListTooLarge, {{"limit", std::int64_t{kMaxDomainListBytes >> 20}}});
  }
  rows_ = text::read_table(bytes, kMaxColumns);
  std::ranges::transform(rows_, rows_.begin(), split_plain_line);
  take_header();
  if (rows_.empty()) throw Refusal(Code::kListEmpty);
  width_ = header_.cells.size();
  for (const TableRow& row : rows_) width_ = std::max(width_, row.cells.size());
}

// Takes it off the rows, with any title above it. One that names no domain column could be a line
// with a mistake, so it counts only once the admin has chosen that column.
void DomainList::take_header() {
  const auto first = std::ranges::find_if(rows_, has_domain);
  auto below = first;
  while (below != rows_.begin() && std::ranges::none_of(below[-1].cells, mentions_domain)) --below;
  if (below == rows_.begin() && first != rows_.begin() && !choice_.domain.empty() &&
      first[-1].cells.size() > 1) {
    below = first;
  }
  if (below == rows_.begin()) return;
  header_ = below[-1];
  rows_.erase(rows_.begin(), below);
}

std::string DomainList::describe(std::size_t column) const {
  const auto filled =
      std::ranges::find_if(rows_, [&](const TableRow& row) { return !cell(row, column).empty(); });
  const std::string title = text::truncate(cell(header_, column), 40);
  return std::to_string(column + 1) + (title.empty() ? "" : " “" + title + "”") +
         (filled == rows_.end() ? "" : " (" + text::truncate(cell(*filled, column), 40) + ")");
}

std::size_t DomainList::chosen_column(const std::string& typed) const {
  const std::string name = as_typed(typed);
  if (const auto number = parse_id(name); number && std::cmp_less_equal(*number, width_))
    return *number - 1;
  Columns named;
  std::string all;
  for (std::size_t column = 0; column < width_; ++column) {
    if (text::fold(cell(header_, column)) == name) named.push_back(column);
    all += (all.empty() ? "" : ", ") + describe(column);
  }
  if (named.size() == 1) return named[0];
  throw Refusal(Code::kListNoSuchColumn, {{"name", text::truncate(name, 40)}, {"columns", all}});
}

// Those with the most, since a company's name can look like a domain.
DomainList::Columns DomainList::columns_with_domains() const {
  std::map<std::ptrdiff_t, Columns> by_count;
  for (std::size_t column = 0; column < width_; ++column) {
    const auto has_one = [&](const TableRow& row) { return domain_in(row, column).has_value(); };
    by_count[std::ranges::count_if(rows_, has_one)].push_back(column);
  }
  const auto& [count, columns] = *by_count.rbegin();
  return count > 0 ? columns : Columns{0};
}

// Not only numbers, dates and ranges such as 51-200.
bool DomainList::has_words(std::size_t column) const {
  return std::ranges::any_of(rows_, [&](const TableRow& row) {
    const std::string value = cell(row, column);
    // The bytes of a dash or another sign of U+2000 to U+2FFF are no letter.
    return std::ranges::any_of(value, [](unsigned char byte) {
      return std::isalpha(byte) != 0 || (byte >= 0xC3 && byte != 0xE2);
    });
  });
}

// Columns that say the same on every line count as one.
std::size_t DomainList::only_one_of(const Columns& columns, const char* what) const {
  for (const std::size_t other : columns) {
    const auto differs = [&](const TableRow& row) {
      return as_typed(cell(row, other)) != as_typed(cell(row, columns[0]));
    };
    if (other != columns[0] && std::ranges::any_of(rows_, differs)) refuse_to_guess(columns, what);
  }
  return columns.at(0);
}

void DomainList::refuse_to_guess(const Columns& columns, const char* what) const {
  std::string list;
  for (const std::size_t column : columns) list += (list.empty() ? "" : ", ") + describe(column);
  throw Refusal(header_.line == 0 ? Code::kListNeedsHeader : Code::kListUnclearColumn,
                {{"line", header_.line == 0 ? rows_[0].line : header_.line},
                 {"what", what},
                 {"columns", list}});
}

std::size_t DomainList::domain_column() const {
  if (!choice_.domain.empty()) return chosen_column(choice_.domain);
  if (header_.line == 0) return only_one_of(columns_with_domains(), "domain");
  Columns named;
  for (std::size_t column = 0; column < width_; ++column) {
    if (mentions_domain(cell(header_, column))) named.push_back(column);
  }
  const auto narrow = [&](const auto& is_unlikely) {
    if (!std::ranges::all_of(named, is_unlikely)) std::erase_if(named, is_unlikely);
  };
  narrow([&](std::size_t column) {
    return std::ranges::none_of(
        rows_, [&](const TableRow& row) { return domain_in(row, column).has_value(); });
  });
  narrow([&](std::size_t column) { return names_other_domain(cell(header_, column)); });
  return only_one_of(named, "domain");
}

std::optional<std::size_t> DomainList::company_column() const {
  if (as_typed(choice_.company) == "none") return std::nullopt;
  if (!choice_.company.empty()) return chosen_column(choice_.company);
  const std::size_t domain = domain_column();
  Columns others;
  for (std::size_t column = 0; column < width_; ++column) {
    const auto is_filled = [&](const TableRow& row) { return !cell(row, column).empty(); };
    if (column != domain && std::ranges::any_of(rows_, is_filled)) others.push_back(column);
  }
  if (others.empty()) return std::nullopt;
  if (header_.line == 0) {
    if (others.size() > 1 || !has_words(others[0])) refuse_to_guess(others, "company");
    return others[0];
  }

  // A separator in a name without quotes pushes the rest of it past the header's end.
  const std::size_t last = header_.cells.size() - 1;
  if (others.back() > last && last != domain && meaning_of(cell(header_, last)) != Title::kDetail)
    refuse_to_guess(others, "company");

  std::map<Title, Columns> titled;
  Columns numbered;  // Their titles promise names.
  for (const std::size_t column : others) {
    const std::string title = cell(header_, column);
    const Title meaning = mentions_domain(title) ? Title::kDetail : meaning_of(title);
    if (has_words(column)) {
      titled[meaning].push_back(column);
    } else if (meaning == Title::kCompany || meaning == Title::kName) {
      numbered.push_back(column);
    }
  }
  if (titled.contains(Title::kCompany)) return only_one_of(titled[Title::kCompany], "company");
  if (titled.contains(Title::kName) && !titled.contains(Title::kAboutCompany))
    return only_one_of(titled[Title::kName], "company");
  if (titled.contains(Title::kAboutCompany) || !numbered.empty() ||
      (titled.contains(Title::kUnknown) && !choice_.has_default_company)) {
    refuse_to_guess(others, "company");
  }
  return std::nullopt;
}

std::vector<DomainLine> DomainList::lines() const {
  const std::size_t of_domains = domain_column();
  const std::size_t of_companies = company_column().value_or(kMaxColumns);
  std::vector<DomainLine> found;
  for (const TableRow& row : rows_) {
    const auto domain = domain_in(row, of_domains);
    if (!domain) {
      throw Refusal(Code::kListBadDomain,
                    {{"line", row.line}, {"domain", text::truncate(cell(row, of_domains), 100)}});
    }
    std::string company = cell(row, of_companies);
    if (std::cmp_greater(text::length(company), kMaxName)) {
      throw Refusal(Code::kListLongName, {{"line", row.line}, {"limit", kMaxName}});
    }
    found.push_back({row.line, *domain, std::move(company)});
  }
  return found;
}

}  // namespace breakroom::companies
