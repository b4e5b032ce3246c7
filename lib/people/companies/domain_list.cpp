#include "lib/people/companies/domain_list.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <sstream>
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
constexpr std::ptrdiff_t kMaxRowsToHeader = 50;

std::string cell(const TableRow& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column] : "";
}

// A page on one of these is somebody else's, whose mail domain it does not tell.
constexpr std::string_view kProfileSites[] = {
    "bit.ly",     "crunchbase.com", "facebook.com", "github.com",    "glassdoor.com",
    "google.com", "hh.ru",          "indeed.com",   "instagram.com", "linkedin.com",
    "linktr.ee",  "medium.com",     "t.me",         "tiktok.com",    "twitter.com",
    "vk.com",     "wikipedia.org",  "x.com",        "xing.com",      "youtube.com"};
constexpr std::string_view kNoNames[] = {"n/a", "#n/a", "-", "–", "—"};
constexpr std::string_view kPageEndings[] = {".htm", ".html", ".php", ".asp", ".aspx", ".jsp"};

std::optional<Domain> parse_domain(std::string_view typed) try {
  return Domain::parse(typed);
} catch (const Refusal&) {
  return std::nullopt;
}

// Whether what follows a host leaves it as the one domain that is meant.
bool is_own_page(const Domain& host, const std::string& page) {
  const auto is_on = [&](std::string_view site) {
    return ("." + host.ascii()).ends_with("." + std::string(site));
  };
  const auto is_file = [&](std::string_view ending) { return page.ends_with(ending); };
  return page.empty() || (page.find_first_of(" ,;|") == std::string::npos &&
                          std::ranges::none_of(kProfileSites, is_on) &&
                          (!parse_domain(page) || std::ranges::any_of(kPageEndings, is_file)));
}

// A web address stands for its host, without www.
std::optional<Domain> domain_in(const TableRow& row, std::size_t column) {
  std::string typed = cell(row, column);
  std::ranges::transform(typed, typed.begin(), [](unsigned char c) { return std::tolower(c); });
  for (const std::string_view start : {"https://", "http://", "www."}) {
    if (typed.starts_with(start)) typed.erase(0, start.size());
  }
  const std::size_t end = std::min(typed.find_first_of("/?#"), typed.size());
  std::string host = typed.substr(0, end);
  if (const auto port = host.find(':');
      port != std::string::npos && parse_id(host.substr(port + 1)))
    host.erase(port);
  const auto domain = parse_domain(host);
  const bool is_meant = domain && !domain->ascii().starts_with("www.") &&
                        is_own_page(*domain, typed.erase(0, end + 1));
  return is_meant ? domain : std::nullopt;
}

// In plain text a name may follow its domain, after a space or a separator that few lines have.
TableRow split_plain_line(const TableRow& row) {
  constexpr const char* kBetween = " ,;";
  const std::string& line = row.cells[0];
  const auto end = line.find_first_of(kBetween);
  if (row.cells.size() > 1 || end == std::string::npos) return row;
  TableRow split{row.line, {line.substr(0, end)}};
  auto rest = line.find_first_not_of(kBetween, end);
  for (const std::string_view dash : {"- ", "– ", "— ", "| "}) {
    if (rest != std::string::npos && line.substr(rest).starts_with(dash)) rest += dash.size();
  }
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

[[noreturn]] void refuse_line(const TableRow& row, std::size_t column, const char* what) {
  throw Refusal(
      Code::kListBadDomain,
      {{"line", row.line}, {"what", what}, {"domain", text::truncate(cell(row, column), 100)}});
}

// How many cells are known titles, or 0 if the row could be data.
std::size_t count_titles(const TableRow& row) {
  const std::size_t count = std::ranges::count_if(row.cells, [](const std::string& title) {
    const Title meaning = meaning_of(title);
    return meaning == Title::kCompany || meaning == Title::kName || only_names_domain(title);
  });
  return std::ranges::any_of(row.cells, mentions_domain) ? count : 0;
}

// A # at the start of a name or a stray quotation mark keeps a line from being a row of its own.
// These are such lines, cut at every separator. A # with a space after it is surely a comment.
std::vector<TableRow> doubtful_lines(std::string_view bytes, const std::vector<TableRow>& rows) {
  std::vector<TableRow> doubtful;
  std::istringstream lines(text::from_file(bytes));
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    const bool starts_row = std::ranges::binary_search(rows, ++number, {}, &TableRow::line);
    const bool has_open_quote = std::erase(line, '"') % 2 == 1;
    if ((starts_row && !has_open_quote) || line.empty() || text::trim(line).starts_with("# "))
      continue;
    doubtful.push_back({number, text::split(line, ",;\t")});
    for (std::string& part : doubtful.back().cells) part = text::trim(part);
  }
  return doubtful;
}

}  // namespace

DomainList::DomainList(std::string_view bytes, ColumnChoice choice) : choice_(std::move(choice)) {
  if (bytes.size() > kMaxDomainListBytes) {
    throw Refusal(Code::kListTooLarge, {{"limit", std::int64_t{kMaxDomainListBytes >> 20}}});
  }
  rows_ = text::read_table(bytes, kMaxColumns);
  doubtful_ = doubtful_lines(bytes, rows_);
  std::ranges::transform(rows_, rows_.begin(), split_plain_line);
  take_header();
  if (rows_.empty()) {
    for (const TableRow& line : doubtful_) {
      for (std::size_t column = 0; column < line.cells.size(); ++column) {
        if (domain_in(line, column)) refuse_line(line, column, "unread");
      }
    }
    throw Refusal(Code::kListEmpty);
  }
  width_ = header_.cells.size();
  for (const TableRow& row : rows_) width_ = std::max(width_, row.cells.size());
}

// Only the header and the lines above it leave the rows, and every other row gives a domain or a
// refusal. So a header must prove itself: by known titles, or by the column that the admin chose.
void DomainList::take_header() {
  const std::string chosen = as_typed(choice_.domain);
  const auto number = parse_id(chosen);
  const auto is_chosen = [&](const std::string& title) { return text::fold(title) == chosen; };
  const auto top = rows_.begin() + std::min(std::ssize(rows_), kMaxRowsToHeader);
  const auto first_domain = std::find_if(rows_.begin(), top, has_domain);
  auto below = rows_.begin();
  std::size_t most = 0;
  for (auto row = rows_.begin(); row != first_domain && most < 2; ++row) {
    const bool has_chosen_title =
        number ? row == rows_.begin() && row->cells.size() > 1 &&
                     could_be_title(cell(*row, *number - 1))
               : !chosen.empty() && std::ranges::any_of(row->cells, is_chosen);
    const std::size_t titles = count_titles(*row) + (has_chosen_title ? 1 : 0);
    // "List of domains" can stand right above "Domain".
    const bool follows_title = titles > 0 && row == below && header_.cells.size() == 1;
    if (titles <= most && !follows_title) continue;
    most = titles;
    header_ = *row;
    below = row + 1;
  }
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

// Returns the columns with the most domains, since a company's name can look like a domain.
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
  const auto may_hold_names = [&](std::size_t column) {
    return column > domain && column <= last && meaning_of(cell(header_, column)) != Title::kDetail;
  };
  if (others.back() > last && std::ranges::any_of(others, may_hold_names))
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
  std::set<std::string> read;
  for (const TableRow& row : rows_) {
    const auto domain = domain_in(row, of_domains);
    if (!domain) {
      const bool may_be_header = header_.line == 0 && &row == rows_.data();
      const bool may_be_title = may_be_header && row.cells.size() == 1;
      refuse_line(row, may_be_title ? 0 : of_domains, may_be_header ? "first" : "other");
    }
    // A company can be called Shop.example, but only a title says that shop.example is one.
    for (std::size_t column = header_.cells.size(); column < row.cells.size(); ++column) {
      const auto other = domain_in(row, column);
      if (other && other->ascii() != domain->ascii() && choice_.company.empty() &&
          text::fold(cell(row, column)) == cell(row, column))
        refuse_line(row, column, "second");
    }
    std::string company = cell(row, of_companies);
    if (std::ranges::count(kNoNames, text::fold(company)) > 0) company.clear();
    if (std::cmp_greater(text::length(company), kMaxName)) {
      throw Refusal(Code::kListLongName, {{"line", row.line}, {"limit", kMaxName}});
    }
    found.push_back({row.line, *domain, std::move(company)});
    read.insert(domain->ascii());
  }
  for (const TableRow& line : doubtful_) {
    const auto domain = domain_in(line, of_domains);
    if (domain && !read.contains(domain->ascii())) refuse_line(line, of_domains, "unread");
  }
  return found;
}

}  // namespace breakroom::companies
