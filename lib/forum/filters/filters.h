// Words and links that staff bar from the site.
#pragma once

#include "lib/forum/boards/name.h"
#include "lib/prose/form_fields.h"
#include "lib/store/transaction.h"

namespace breakroom {

using FilterId = db::Id<struct FilterTag, int>;

namespace filters {

// A word filter is a words::Pattern, whatever the markup between the letters.
// A link filter matches a host and its subdomains, with or without a scheme.
BREAKROOM_NAMED_ENUM(Kind, kWord, kLink)
BREAKROOM_NAMED_ENUM(Verdict, kHold, kRefuse)

struct Rule {
  Kind kind = Kind::kWord;
  std::string pattern;
  Verdict verdict = Verdict::kHold;
};

inline Rule typed_rule(const Fields& form) {
  return {form.choice_or("kind", Kind::kWord), form.text("pattern"),
          form.choice_or("verdict", Verdict::kHold)};
}

struct Filter {
  FilterId id;
  Rule rule;
  std::optional<std::string> board;  // Without it, all boards.
};

// Takes the pattern as typed, and gives it as it would be stored.
Filter understand(const Rule& typed);

// What a filter looks for: its words as they are compared, or its host.
std::string meaning_of(const Filter& filter);

std::vector<Filter> matching(const std::vector<Filter>& filters, const std::string& source);

// Takes the pattern as typed. Refuses past 2,000 filters, and one that means the same as another of
// its board, or as one for all boards that is no milder.
FilterId add(WriteTx& tx, std::optional<BoardId> board, const Rule& rule);
void remove(WriteTx& tx, FilterId id);
std::vector<Filter> list(ReadTx& tx);

// The sternest verdict of the filters that match, if any does.
std::optional<Verdict> check(ReadTx& tx, BoardId board, const std::string& source);

}  // namespace filters
}  // namespace breakroom
