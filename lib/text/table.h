// A text or CSV file, as editors and spreadsheets save it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakroom::text {

struct TableRow {
  int line = 0;
  std::vector<std::string> cells;  // Each a clean line. The last is not empty.
};

// Takes UTF-8, or what a byte order mark names; any line ends; and commas, semicolons or tabs,
// whichever comes first. Skips empty rows, those that start with #, and cells past `max_columns`.
// Refuses with `list_encoding` or `list_quotes`.
std::vector<TableRow> read_table(std::string_view bytes, std::size_t max_columns);

}  // namespace breakroom::text
