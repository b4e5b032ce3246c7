#include "lib/prose/text/table.h"

#include <csv.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <memory>
#include <sstream>

#include "lib/base/refusal/refusal.h"
#include "lib/prose/text/text.h"

namespace breakroom::text {
namespace {

bool is_skipped(const std::string& line) {
  const std::string words = trim(line);
  // A spreadsheet's column of row numbers has the title #.
  const bool is_header = words.size() > 1 &&
                         std::string_view("\t;,").find(words[1]) != std::string_view::npos &&
                         std::ranges::count(words, words[1]) > 1;
  return words.empty() || (words.starts_with('#') && !is_header);
}

// The one that most lines have outside quotes, if over half of them do. A comma comes last, since
// names have commas too.
char separator_of(const std::string& text) {
  constexpr std::string_view kSeparators = "\t;,";
  std::array<int, kSeparators.size()> counts{};
  int total = 0;
  bool is_quoted = false;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!is_quoted && is_skipped(line)) continue;
    total += is_quoted ? 0 : 1;
    std::string bare;
    for (const char sign : line) {
      is_quoted ^= sign == '"';
      if (!is_quoted) bare += sign;
    }
    for (std::size_t index = 0; index < counts.size(); ++index)
      counts[index] += bare.find(kSeparators[index]) != std::string::npos;
  }
  const auto* most = std::max_element(counts.begin(), counts.end());
  return *most * 2 > total ? kSeparators[most - counts.begin()] : '\0';
}

struct Table {
  std::size_t max_columns;
  std::vector<TableRow> rows;
  TableRow open;  // Its line is 0 between rows.
};

void add_cell(void* bytes, std::size_t size, void* context) {
  auto& table = *static_cast<Table*>(context);
  if (table.open.cells.size() == table.max_columns) return;
  table.open.cells.push_back(size == 0 ? "" : clean_line({static_cast<char*>(bytes), size}));
}

void end_row(int /*terminator*/, void* context) {
  auto& table = *static_cast<Table*>(context);
  auto& cells = table.open.cells;
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  if (!cells.empty() && (cells[0] == "#" || !cells[0].starts_with('#')))
    table.rows.push_back(table.open);
  table.open = {};
}

}  // namespace

std::string from_file(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const int size = static_cast<int>(bytes.size());
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status);
  std::string text;
  icu::UnicodeString(bytes.data(), size, encoding == nullptr ? "UTF-8" : encoding)
      .toUTF8String(text);
  if (const auto broken = std::min(text.find("\uFFFD"), text.find('\0'));
      broken != std::string::npos) {
    const std::string_view before = std::string_view(text).substr(0, broken);
    throw Refusal(Code::kNotUtf8, {{"line", 1 + std::count(before.begin(), before.end(), '\n')}});
  }
  return clean(text);
}

std::vector<TableRow> read_table(std::string_view bytes, std::size_t max_columns) {
  const std::string text = from_file(bytes);
  csv_parser parser{};
  csv_init(&parser, 0);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator_of(text));
  Table table{max_columns};
  int number = 0;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (table.open.line == 0) {
      if (is_skipped(line) || (number == 1 && line.starts_with("sep="))) continue;  // Excel's note.
      table.open.line = number;
    }
    line += '\n';
    csv_parse(&parser, line.data(), line.size(), add_cell, end_row, &table);
  }
  if (table.open.line != 0) throw Refusal(Code::kListQuotes, {{"line", table.open.line}});
  return std::move(table.rows);
}

}  // namespace breakroom::text
