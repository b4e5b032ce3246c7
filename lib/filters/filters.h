// Words and links that staff keep off the site.
#pragma once

#include "lib/boards/name.h"
#include "lib/db/db.h"

namespace breakroom {

using FilterId = db::Id<struct FilterTag, int>;

namespace filters {

// A word filter matches whole words or a phrase, whatever the case, the markup between letters or
// the spacing. A link filter matches a host and its subdomains, with or without a scheme.
BREAKROOM_NAMED_ENUM(Kind, kWord, kLink)
BREAKROOM_NAMED_ENUM(Verdict, kHold, kRefuse)

struct Rule {
  Kind kind = Kind::kWord;
  std::string pattern;
  Verdict verdict = Verdict::kHold;
};

struct Filter {
  FilterId id;
  Rule rule;
  std::optional<std::string> board;  // Without it, all boards.
};

// Takes the pattern as typed. Refuses past 2,000 filters.
void add(db::Tx& tx, std::optional<BoardId> board, const Rule& rule);
bool remove(db::Tx& tx, FilterId id);  // False if it was gone.
std::vector<Filter> list(db::Tx& tx);

// The sternest verdict of the filters that match, if any does.
std::optional<Verdict> check(db::Tx& tx, BoardId board, const std::string& source);

}  // namespace filters
}  // namespace breakroom
