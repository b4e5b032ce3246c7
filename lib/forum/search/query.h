// What somebody typed into the search box.
#pragma once

#include <set>

#include "lib/forum/search/terms.h"

namespace breakroom::search {

class Query {
 public:
  // Takes words, "a phrase", or and -word, in up to 200 characters. Outside quotes, a common word
  // is dropped unless it is in capitals. Refuses a query that is left with nothing to look for.
  explicit Query(std::string_view typed);

  // For a filter, whose reader may still be typing. It may be empty, and a common word counts.
  static Query for_filter(std::string_view typed);
  // Returns true if search would find that text, or if it has a part of a word as it was typed.
  bool lets_through(std::string_view plain) const;

  enum class Use { kFinding, kFindingTitles, kRanking };
  std::string tsquery(Use use) const;

  // The terms that it looks for, as indexes from `begin` up to `end`. In order, and apart.
  std::vector<text::Span> find_in(const std::vector<Term>& terms) const;

 private:
  // One word, or several in a row.
  struct Phrase {
    std::vector<Term> terms;
    std::vector<std::set<std::string>> stems;  // For each term, those of all its forms.
    std::vector<std::string> numbers;          // `401 403` may be one number, or these two.
    bool is_quoted = false;
    bool is_excluded = false;

    // The one word that e-mail is too.
    std::string joined() const { return terms.size() == 2 ? terms[0].joined : ""; }
    std::string tsquery(Use use) const;
    std::size_t length_at(const std::vector<Term>& text, std::size_t at) const;
  };

  Query() = default;

  void read(const std::string& line);
  void add(std::string_view part, Phrase phrase);
  void drop_common_words(bool is_shouted);

  std::vector<std::vector<Phrase>> alternatives_{1};
  std::string signs_;  // What a filter with no word looks for.
};

}  // namespace breakroom::search
