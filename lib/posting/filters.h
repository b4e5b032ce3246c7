// Words, links and files that staff keep off the site.
#pragma once

#include <vector>

#include "lib/site/site.h"

namespace breakroom::posting {

enum class Verdict { kPass, kHold, kRefuse };

// A word filter matches whole words or a phrase, whatever the case, the markup between letters or
// the spacing. A link filter matches a host and its subdomains, with or without a scheme.
struct Filter {
  int id = 0;
  std::optional<int> board_id;  // Without it, all boards.
  std::string board;
  bool is_link = false;
  std::string pattern;
  Verdict verdict = Verdict::kHold;
};

// Takes the pattern as typed. Refuses past 2,000 filters.
void add_filter(db::Tx& tx, const Filter& filter);
void remove_filter(db::Tx& tx, int id);
std::vector<Filter> list_filters(db::Tx& tx);

// The sternest verdict of the filters that match.
Verdict screen(db::Tx& tx, int board_id, const std::string& source);

// `marks` are a file's hash and its likeness.
void block_file(const Site& site, db::Tx& tx, const std::vector<std::string>& marks);
bool is_blocked(const Site& site, db::Tx& tx, const std::vector<std::string>& marks);

}  // namespace breakroom::posting
