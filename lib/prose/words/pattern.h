// A word, a phrase or a name that somebody typed, to be found in texts.
#pragma once

#include <optional>
#include <span>
#include <unordered_set>

#include "lib/prose/words/words.h"

namespace breakroom::words {

// The words of a text, in no order. They rule out most patterns at a glance. The text must outlive
// it.
struct Vocabulary {
  explicit Vocabulary(std::span<const Word> text);

  std::unordered_set<std::string_view> spellings;
  std::string digits;  // Of all its numbers, in their order.
};

// A pattern matches whole words in their order, with any spaces and signs between them. Its symbols
// and emoji must be there too. Its punctuation need not, unless it has nothing else, or for the dot
// of `.NET`. A number of five digits or more matches however its digits are grouped.
class Pattern {
 public:
  explicit Pattern(std::string_view typed);

  // Says how the pattern was understood. Patterns with the same text match alike.
  std::string str() const;

  // Returns the matches in order, and none within another.
  std::vector<std::span<const Word>> find_in(std::span<const Word> text) const;

  // Returns false only if the text has no match.
  bool may_be_in(const Vocabulary& text) const;

 private:
  struct Part : Word {
    bool touches_last = false;  // No space stands between them.
  };

  void add(const Word& word, bool follows_space);
  void join_long_numbers();
  std::optional<std::size_t> end_of_match(std::span<const Word> text, std::size_t at) const;

  std::vector<Part> parts_;
  // The punctuation at either end, which a match takes along where the text has it.
  std::vector<Word> before_;
  std::vector<Word> after_;
};

}  // namespace breakroom::words
