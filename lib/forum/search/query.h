// What somebody typed into the search box.
#pragma once

#include "lib/forum/search/terms.h"

namespace breakroom::search {

class Query {
 public:
  // Takes words, "a phrase", or and -word, in up to 200 characters. Outside quotes, a common word
  // is dropped unless it is in capitals. Refuses a query that is left with nothing to look for.
  explicit Query(std::string_view typed);

  enum class Use { kFinding, kFindingTitles, kRanking };
  std::string tsquery(Use use) const;

  // For websearch_to_tsquery, which finds the posts that wait to be indexed again.
  const std::string& line() const { return line_; }

  // The terms that it looks for, as indexes from `begin` up to `end`. In order, and apart.
  std::vector<text::Span> find_in(const std::vector<Term>& terms) const;

 private:
  // One word, or several in a row.
  struct Phrase {
    std::vector<Term> terms;
    std::vector<std::string> numbers;  // `401 403` may be one number, or these two.
    bool is_quoted = false;
    bool is_excluded = false;

    // The one word that e-mail is too.
    std::string joined() const { return terms.size() == 2 ? terms[0].joined : ""; }
    std::string tsquery(Use use) const;
    std::size_t length_at(const std::vector<Term>& text, std::size_t at) const;
  };

  void add(std::string_view part, Phrase phrase);
  void drop_common_words(bool is_shouted);

  std::string line_;
  std::vector<std::vector<Phrase>> alternatives_{1};
};

}  // namespace breakroom::search
