#include "lib/forum/search/query.h"

#include <algorithm>
#include <utility>

#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"
#include "lib/prose/words/stem.h"

namespace breakroom::search {
namespace {

constexpr int kMaxLength = 200;
// websearch_to_tsquery stacks each as a "not", and has room for 32.
constexpr int kMaxDashes = 25;

void append(std::string& list, std::string_view separator, const std::string& item) {
  list.append(list.empty() ? "" : separator).append(item);
}

// With Caps Lock on, THE is only "the".
bool is_shouted(const std::vector<words::Word>& all) {
  std::size_t letters = 0;
  for (const words::Word& word : all) {
    if (word.kind != words::Word::Kind::kLetters) continue;
    if (!word.is_in_capitals) return false;
    if (!words::is_common(word.key)) letters = std::max(letters, text::length(word.key));
  }
  return letters > 4;  // Longer than an acronym.
}

}  // namespace

Query::Query(std::string_view typed)
    : line_(checked_line(typed, Field::kSearch, kMaxLength, Need::kRequired)) {
  if (std::ranges::count(line_, '-') > kMaxDashes)
    throw Refusal(Code::kSearchDashes, {{"limit", kMaxDashes}});
  const std::vector<words::Word> all = words::split(line_, words::Spaces::kGroupDigits);
  Phrase phrase;
  text::Span span;
  const auto finish = [&] { add(std::exchange(span, {}).of(line_), std::exchange(phrase, {})); };
  for (const words::Word& word : all) {
    if (word.follows_space && !phrase.is_quoted) finish();
    if (word.key == "\"") {
      const bool opens = !phrase.is_quoted;
      if (!opens || span.end > 0) finish();
      phrase.is_quoted = opens;
    } else if (word.key == "-" && word.follows_space && !phrase.is_quoted) {
      phrase.is_excluded = true;
    } else {
      span = {span.end > 0 ? span.begin : word.begin, word.end};
    }
  }
  finish();

  drop_common_words(is_shouted(all));
  const auto only_excludes = [](const std::vector<Phrase>& phrases) {
    return std::ranges::all_of(phrases, &Phrase::is_excluded);
  };
  if (alternatives_.empty() || std::ranges::any_of(alternatives_, only_excludes))
    throw Refusal(Code::kSearchTooVague);
}

void Query::add(std::string_view part, Phrase phrase) {
  if (!phrase.is_quoted && !phrase.is_excluded && text::fold(part) == "or") {
    alternatives_.emplace_back();
    return;
  }
  phrase.terms = terms_of(part);
  if (phrase.terms.size() == 1 && !phrase.is_quoted && part.find(' ') != std::string_view::npos) {
    for (const words::Word& number : words::split(part)) {
      if (!number.is_sign()) phrase.numbers.push_back(number.key);
    }
  }
  if (!phrase.terms.empty()) alternatives_.back().push_back(std::move(phrase));
}

void Query::drop_common_words(bool is_shouted) {
  for (std::vector<Phrase>& phrases : alternatives_) {
    for (Phrase& phrase : phrases) {
      Term& term = phrase.terms[0];
      if (phrase.terms.size() > 1 || !term.is_common) continue;
      if (!term.in_capitals.empty() && !is_shouted) {
        term.stem = term.in_capitals;
      } else if (!phrase.is_quoted) {
        phrase.terms.clear();
      }
    }
    std::erase_if(phrases, [](const Phrase& phrase) { return phrase.terms.empty(); });
  }
  std::erase_if(alternatives_, [](const auto& phrases) { return phrases.empty(); });
}

std::string Query::Phrase::tsquery(Use use) const {
  // What is excluded may be nowhere in the post.
  const char* weight = use == Use::kFindingTitles && !is_excluded ? ":A" : "";
  std::string query;
  for (const Term& term : terms) append(query, " <-> ", lexeme(term.stem) + weight);
  // A pair has no position, by which to rank.
  for (std::size_t at = 1; at < terms.size() && use != Use::kRanking; ++at)
    query += " & " + lexeme(pair_of(terms[at - 1], terms[at]));
  if (!joined().empty()) query += " | " + lexeme(joined()) + weight;
  std::string all_numbers;
  for (const std::string& number : numbers) append(all_numbers, " & ", lexeme(number) + weight);
  if (!numbers.empty()) query += " | " + all_numbers;
  return (is_excluded ? "!(" : "(") + query + ")";
}

std::string Query::tsquery(Use use) const {
  std::string any;
  for (const std::vector<Phrase>& phrases : alternatives_) {
    std::string all;
    for (const Phrase& phrase : phrases) append(all, " & ", phrase.tsquery(use));
    append(any, " | ", all);
  }
  return "(" + any + (use == Use::kFindingTitles ? ") & '#opens'" : ")");
}

// How many terms it matches there.
std::size_t Query::Phrase::length_at(const std::vector<Term>& text, std::size_t at) const {
  const auto is_term = [](const Term& wanted, const Term& term) {
    return wanted.stem == term.stem || wanted.stem == term.in_capitals ||
           std::ranges::count(term.parts, wanted.stem) > 0;
  };
  const auto rest = text.begin() + static_cast<std::ptrdiff_t>(at);
  if (at + terms.size() <= text.size() && std::equal(terms.begin(), terms.end(), rest, is_term))
    return terms.size();
  if (std::ranges::count(numbers, rest->stem) > 0) return 1;
  const std::string word = terms.size() == 1 ? terms[0].stem : joined();
  if (word.empty()) return 0;
  if (rest->joined == word) return 2;
  return rest->stem == word || rest->in_capitals == word ? 1 : 0;
}

std::vector<text::Span> Query::find_in(const std::vector<Term>& terms) const {
  std::vector<text::Span> found;
  for (std::size_t at = 0; at < terms.size();) {
    std::size_t length = 0;
    for (const std::vector<Phrase>& phrases : alternatives_) {
      for (const Phrase& phrase : phrases) {
        if (!phrase.is_excluded) length = std::max(length, phrase.length_at(terms, at));
      }
    }
    if (length > 0) found.push_back({at, at + length});
    at += std::max<std::size_t>(length, 1);
  }
  return found;
}

}  // namespace breakroom::search
