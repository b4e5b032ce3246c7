// Cuts a long list into pages. The list's order must leave no ties, or a row can fall between two.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <vector>

namespace breakroom {

inline constexpr int kRowsPerPage = 100;

// A page's place in its list. A list shrinks while it is worked on, so a page past the end is the
// last one.
struct Paging {
  Paging() = default;
  Paging(std::int64_t rows, int wanted)
      : total(rows),
        pages(std::max(1, static_cast<int>((rows + kRowsPerPage - 1) / kRowsPerPage))),
        number(std::clamp(wanted, 1, pages)) {}

  std::int64_t offset() const { return std::int64_t{number - 1} * kRowsPerPage; }

  std::int64_t total = 0;
  int pages = 1;
  int number = 1;
};

template <class Row>
struct Paged {
  Paging paging;
  std::vector<Row> rows;
};

template <class Row>
Paged<Row> cut_page(const std::vector<Row>& all, int wanted) {
  const Paging paging(std::ssize(all), wanted);
  const std::int64_t end = std::min(paging.offset() + kRowsPerPage, paging.total);
  return {paging, std::vector<Row>(all.begin() + paging.offset(), all.begin() + end)};
}

struct PageRequest {
  int number = 1;
  std::string row;  // The id of a row that must show, even if it has moved to another page.
};

template <class Row, class IdOf>
Paged<Row> cut_page(const std::vector<Row>& all, const PageRequest& wanted, const IdOf& id_of) {
  Paged<Row> page = cut_page(all, wanted.number);
  const auto is_wanted = [&](const Row& row) { return id_of(row) == wanted.row; };
  if (wanted.row.empty() || std::ranges::any_of(page.rows, is_wanted)) return page;
  const auto moved = std::ranges::find_if(all, is_wanted);
  if (moved == all.end()) return page;
  return cut_page(all, static_cast<int>((moved - all.begin()) / kRowsPerPage) + 1);
}

}  // namespace breakroom
