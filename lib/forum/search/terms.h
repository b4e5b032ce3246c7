// A text's words as the index holds them.
#pragma once

#include "lib/forum/posts/posts.h"
#include "lib/prose/words/words.h"

namespace breakroom::search {

// A word or an emoji.
struct Term : text::Span {
  std::string key;
  std::string stem;
  bool is_common = false;
  // Other queries that find it.
  std::string in_capitals;         // Set for a common word that is written so, as IT and US are.
  std::string joined;              // It and the next word as one: e-mail, Node.js, 401(k), O'Brien.
  std::string spelt_out;           // Set for a word with an umlaut: Kuendigung for Kündigung.
  std::vector<std::string> parts;  // The pieces of a word such as 185,000 or payslip2024.
};

std::vector<Term> terms_of(std::string_view plain);

// Stands for two words in a row. The index knows no positions, so without these a phrase of common
// words would be sought in every post that has them all. Many pairs share one.
std::string pair_of(const std::string& first_stem, const std::string& second_stem);

// Quotes a word as a tsvector or a tsquery spells it.
std::string lexeme(std::string_view word);

// A tsvector for posts.words, of all that the post shows. Its title has the weight A.
std::string words_of(const posts::Content& content);

}  // namespace breakroom::search
