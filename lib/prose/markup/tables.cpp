#include "lib/prose/markup/tables.h"

#include <algorithm>
#include <functional>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/lines.h"
#include "lib/prose/text/characters.h"
#include "lib/prose/text/text.h"

namespace breakroom::markup {
namespace {

using Row = Table::Row;

std::ptrdiff_t filled_cells(const Row& row) {
  return std::ranges::count_if(row, std::not_fn(text::is_blank));
}

// A spreadsheet puts a cell of several lines in quotation marks, and doubles those within it.
// Returns the size of such a cell with its marks, or 0.
std::size_t quoted_cell_size(std::string_view rest) {
  if (!rest.starts_with('"')) return 0;
  std::size_t end = rest.find('"', 1);
  while (end != kNowhere && rest.substr(end).starts_with("\"\"")) end = rest.find('"', end + 2);
  if (end == kNowhere || (end + 1 < rest.size() && !is_one_of(rest[end + 1], "\t\n"))) return 0;
  const std::string_view cell = rest.substr(0, end + 1);
  return cell.find('\n') != kNowhere && cell.find('\t') == kNowhere ? cell.size() : 0;
}

Row take_tabbed_row(std::string_view& rest) {
  Row row;
  for (bool has_more = true; has_more;) {
    const std::size_t quoted = quoted_cell_size(rest);
    const std::size_t end = std::min(rest.find_first_of("\t\n", quoted), rest.size());
    row.push_back(text::strip(quoted > 0 ? rest.substr(1, quoted - 2) : rest.substr(0, end)));
    has_more = rest.substr(end).starts_with('\t');
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return row;
}

// A word processor puts a tab after a list's bullet or number: •, o, 2., 2.1.3, (a) or iv).
bool is_list_item(const Row& row) {
  if (filled_cells(row) != 2) return false;
  const std::u32string mark = text::decode(*std::ranges::find_if_not(row, text::is_blank));
  if (mark.size() == 1) {
    const bool is_sign = !text::is_word_character(mark[0]) && !text::is_currency(mark[0]);
    return is_sign ? mark != U"#" && mark != U"%" && mark != U"№" : mark == U"o" || mark == U"Ø";
  }
  const auto has_only = [&](std::u32string_view signs) {
    return mark.find_first_not_of(signs) == kNowhere;
  };
  // 2.1 is a figure, unless a sentence follows.
  if (has_only(U"0123456789.") && mark.find('.') != kNowhere &&
      std::ranges::count(row.back(), ' ') > 2)
    return true;
  return (mark.ends_with('.') || mark.ends_with(')')) &&
         (mark.size() - mark.starts_with('(') == 2 || has_only(U"0123456789.()") ||
          has_only(U"ivxIVX.()"));
}

// A row has two cells filled, or else as many tabs as the first row.
Table take_tabbed_rows(std::string_view& rest) {
  Table table;
  for (std::size_t width = 0; !rest.empty();) {
    std::string_view after = rest;
    Row row = take_tabbed_row(after);
    if (width == 0) width = row.size();
    if (row.size() < 2 || (filled_cells(row) < 2 && row.size() != width)) break;
    // A list may touch a table, where a row of the table may look like a numbered item.
    if (!table.rows.empty() && is_list_item(row) != is_list_item(table.rows[0]) &&
        (row.size() != width || row[0] == "•" || table.rows[0][0] == "•")) {
      break;
    }
    if (filled_cells(row) > 0) table.rows.push_back(std::move(row));
    rest = after;
  }
  return table;
}

// Neither one line, nor a list, nor indented lines with at most a comment beside each.
bool is_tabbed_table(const Table& table) {
  const auto has = [&](auto holds) { return std::ranges::any_of(table.rows, holds); };
  return table.rows.size() > 1 &&
         has([](const Row& row) { return !row[0].empty() || filled_cells(row) > 2; }) &&
         has([](const Row& row) { return filled_cells(row) > 1 && !is_list_item(row); });
}

// With `spares_markup`, the bars of a spoiler and those in code part no cells.
Row split_at_bars(std::string_view line, bool spares_markup) {
  Row row;
  std::size_t begin = 0;
  bool is_in_code = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    is_in_code ^= line[at] == '`';
    if (line[at] != '|' || (at > 0 && line[at - 1] == '\\')) continue;
    if (spares_markup && (is_in_code || line.substr(at).starts_with("||"))) {
      at += is_in_code ? 0 : 1;
      continue;
    }
    if (at > 0) row.push_back(text::strip(line.substr(begin, at - begin)));
    begin = at + 1;
  }
  if (begin < line.size()) row.push_back(text::strip(line.substr(begin)));
  return row;
}

Row barred_row(std::string_view line, std::size_t columns) {
  line = text::strip(line);
  Row spared = split_at_bars(line, true);
  if (line.empty() || (spared.size() == 1 && spared[0] == line)) return {};
  Row plain = split_at_bars(line, false);
  return plain.size() == columns ? plain : spared;
}

// Reads the line under a heading, such as |:--|--:|. Empty if it is no such line.
std::vector<Table::Align> aligns_in(std::string_view line) {
  using enum Table::Align;
  if (line.find_first_not_of("|-: \t") != kNowhere) return {};
  std::vector<Table::Align> aligns;
  for (const std::string_view cell : barred_row(line, kNowhere)) {
    if (cell.find('-') == kNowhere) return {};
    aligns.push_back(!cell.ends_with(':') ? kStart : cell.starts_with(':') ? kCenter : kEnd);
  }
  return aligns;
}

Table take_markdown_table(std::string_view& rest) {
  std::string_view after = rest;
  const std::string_view heading = take_line(after);
  Table table{.aligns = aligns_in(take_line(after))};
  if (!table.is_markdown()) return {};
  Row row = barred_row(heading, table.aligns.size());
  if (row.size() != table.aligns.size()) return {};
  do {
    // A blank heading stays, or the first row would be taken for it.
    if (table.rows.empty() || filled_cells(row) > 0) table.rows.push_back(std::move(row));
    rest = after;
    row = barred_row(take_line(after), table.aligns.size());
  } while (!row.empty());
  return table;
}

}  // namespace

std::size_t Table::columns() const {
  return std::ranges::max_element(rows, {}, &Row::size)->size();
}

Table TableReader::take(std::string_view& rest) {
  Table table = take_markdown_table(rest);
  if (!table.rows.empty() || std::less()(rest.data(), no_tabbed_table_before_)) return table;
  std::string_view after = rest;
  table = take_tabbed_rows(after);
  no_tabbed_table_before_ = after.data();
  if (!is_tabbed_table(table)) return {};
  rest = after;
  return table;
}

}  // namespace breakroom::markup
