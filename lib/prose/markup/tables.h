// Tables: cells that a spreadsheet has parted with tabs, and Markdown's rows of bars.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace breakroom::markup {

struct Table {
  enum class Align : std::uint8_t { kStart, kCenter, kEnd };
  using Row = std::vector<std::string_view>;  // Parts of the source, without spaces at their ends.

  std::vector<Row> rows;  // Only a heading may be blank. A row may have fewer cells than another.
  // Only a Markdown table has these. Its first row is its heading, and `\|` in a cell is a bar.
  std::vector<Align> aligns;

  bool is_markdown() const { return !aligns.empty(); }
  std::size_t columns() const;
};

// Finds the tables of one source, in time linear in it.
class TableReader {
 public:
  // Takes the table that `rest` starts with, with its last line's end. With none it has no rows.
  Table take(std::string_view& rest);

 private:
  const char* no_tabbed_table_before_ = nullptr;
};

}  // namespace breakroom::markup
