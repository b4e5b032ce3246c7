// A list of domains in a text or CSV file. docs/administration.md shows the forms that it takes.
#pragma once

#include <optional>
#include <vector>

#include "lib/people/mail/address.h"
#include "lib/prose/text/table.h"

namespace breakroom::companies {

inline constexpr std::size_t kMaxDomainListBytes = 4 << 20;

struct DomainLine {
  int line = 0;
  Domain domain;
  std::string company;  // Empty if the file names none.
};

// What the admin says of the columns: a number from 1, a title, or "none" for the companies. What
// is left empty must be beyond doubt in the file.
struct ColumnChoice {
  std::string domain;
  std::string company;
  bool has_default_company = false;  // A column with an unknown title is then passed over.
};

// Each refusal names its cause, and the line if there is one. Columns count from 0.
class DomainList {
 public:
  DomainList(std::string_view bytes, ColumnChoice choice);

  int header_line() const { return header_.line; }  // 0 without a header.
  std::size_t width() const { return width_; }
  // Its number, its title and its first value.
  std::string describe(std::size_t column) const;

  std::size_t domain_column() const;
  std::optional<std::size_t> company_column() const;
  std::vector<DomainLine> lines() const;

 private:
  using Columns = std::vector<std::size_t>;

  void take_header();
  std::size_t chosen_column(const std::string& typed) const;
  Columns columns_with_domains() const;
  bool has_words(std::size_t column) const;
  std::size_t only_one_of(const Columns& columns, const char* what) const;
  [[noreturn]] void refuse_to_guess(const Columns& columns, const char* what) const;

  ColumnChoice choice_;
  text::TableRow header_;
  std::vector<text::TableRow> rows_;
  std::vector<text::TableRow> doubtful_;  // Lines that a # or a quotation mark may have swallowed.
  std::size_t width_ = 0;
};

}  // namespace breakroom::companies
