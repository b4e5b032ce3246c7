// A text or CSV file, as editors and spreadsheets save it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakroom::text {

// `clean` text from UTF-8, or from what a byte order mark names. Refuses with `not_utf8`.
std::string from_file(std::string_view bytes);

struct TableRow {
  int line = 0;
  std::vector<std::string> cells;  // Each a clean line. The last is not empty.
};

// Takes what `from_file` does, with the tabs, semicolons or commas that most lines have. Skips
// empty rows, those that start with #, and cells past `max_columns`. Refuses an open quote.
std::vector<TableRow> read_table(std::string_view bytes, std::size_t max_columns);

}  // namespace breakroom::text
