#include "lib/companies/domain_list.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "lib/companies/companies.h"
#include "lib/refusal/refusal.h"
#include "lib/text/table.h"
#include "lib/text/text.h"

namespace breakroom::companies {
namespace {

using text::TableRow;

constexpr std::size_t kMaxColumns = 50;

struct Columns {
  std::size_t domain = 0;
  std::size_t company = kMaxColumns;
};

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

std::optional<std::size_t> column_named(const TableRow& row,
                                        std::initializer_list<const char*> words) {
  for (const char* word : words) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const std::string name = text::fold(row.cells[column]);
      if (name.find(word) != std::string::npos && name.find('.') == std::string::npos)
        return column;
    }
  }
  return std::nullopt;
}

std::optional<Columns> columns_by_header(TableRow header) {
  const auto domain = column_named(header, {"domain", "домен"});
  if (!domain) return std::nullopt;
  header.cells[*domain].clear();
  const auto company = column_named(
      header, {"compan", "organi", "employer", "компани", "организаци", "name", "назван"});
  return Columns{*domain, company.value_or(kMaxColumns)};
}

// A company's name can look like a domain, so the column with more domains wins.
Columns columns_by_content(const std::vector<TableRow>& rows) {
  int first = 0;
  int second = 0;
  bool differ = false;
  for (const TableRow& row : rows) {
    if (row.cells.size() > 2) throw Refusal(Code::kListNeedsHeader, {{"line", row.line}});
    const auto left = domain_in(row, 0);
    const auto right = domain_in(row, 1);
    first += left.has_value();
    second += right.has_value();
    differ |= left && right && left->ascii() != right->ascii();
  }
  if (first == second && differ) throw Refusal(Code::kListNeedsHeader, {{"line", rows[0].line}});
  return first >= second ? Columns{0, 1} : Columns{1, 0};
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
  const TableRow split = split_plain_line(row);
  for (std::size_t column = 0; column < split.cells.size(); ++column) {
    if (domain_in(split, column)) return true;
  }
  return false;
}

// Takes the header off the rows, with any title above it.
std::optional<Columns> take_header(std::vector<TableRow>& rows) {
  for (auto row = std::find_if(rows.begin(), rows.end(), has_domain); row != rows.begin(); --row) {
    if (const auto columns = columns_by_header(row[-1])) {
      rows.erase(rows.begin(), row);
      return columns;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<DomainLine> parse_domain_list(std::string_view bytes) {
  if (bytes.size() > kMaxDomainListBytes) {
    throw Refusal(Code::kListTooLarge, {{"limit", std::int64_t{kMaxDomainListBytes >> 20}}});
  }
  std::vector<TableRow> rows = text::read_table(bytes, kMaxColumns);
  const auto named = take_header(rows);
  if (!named || named->company == kMaxColumns)
    std::transform(rows.begin(), rows.end(), rows.begin(), split_plain_line);
  if (rows.empty()) throw Refusal(Code::kListEmpty);
  const Columns columns = named ? *named : columns_by_content(rows);

  std::vector<DomainLine> lines;
  for (const TableRow& row : rows) {
    const auto domain = domain_in(row, columns.domain);
    if (!domain) {
      throw Refusal(
          Code::kListBadDomain,
          {{"line", row.line}, {"domain", text::truncate(cell(row, columns.domain), 100)}});
    }
    std::string company = cell(row, columns.company);
    if (std::cmp_greater(text::length(company), kMaxName)) {
      throw Refusal(Code::kListLongName, {{"line", row.line}, {"limit", kMaxName}});
    }
    lines.push_back({row.line, *domain, std::move(company)});
  }
  return lines;
}

}  // namespace breakroom::companies
