#include "lib/forum/search/query.h"

#include <algorithm>
#include <utility>

#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"
#include "lib/prose/words/forms.h"
#include "lib/prose/words/stem.h"

namespace breakroom::search {
namespace {

constexpr int kMaxLength = 200;
constexpr std::size_t kMostPairs = 16;

void append(std::string& list, std::string_view separator, const std::string& item) {
  list.append(list.empty() ? "" : separator).append(item);
}

// With Caps Lock on, THE is only "the".
bool is_shouted(std::string_view line) {
  std::size_t letters = 0;
  for (const words::Word& word : words::split(line)) {
    if (word.kind != words::Word::Kind::kLetters) continue;
    if (!word.is_in_capitals) return false;
    if (!words::is_common(word.key)) letters = std::max(letters, text::length(word.key));
  }
  return letters > 4;  // Longer than an acronym.
}

std::string any_lexeme(const std::set<std::string>& words, const char* weight) {
  std::string any;
  for (const std::string& word : words) append(any, " | ", lexeme(word) + weight);
  return "(" + any + ")";
}

}  // namespace

Query::Query(std::string_view typed) {
  const std::string line = checked_line(typed, Field::kSearch, kMaxLength, Need::kRequired);
  read(line);
  drop_common_words(is_shouted(line));
  const auto only_excludes = [](const std::vector<Phrase>& phrases) {
    return std::ranges::all_of(phrases, &Phrase::is_excluded);
  };
  if (alternatives_.empty() || std::ranges::any_of(alternatives_, only_excludes))
    throw Refusal(Code::kSearchTooVague);
}

Query Query::for_filter(std::string_view typed) {
  const std::string line = checked_line(typed, Field::kSearch, kMaxLength, Need::kOptional);
  Query all;
  all.read(line);
  std::erase_if(all.alternatives_, [](const auto& phrases) { return phrases.empty(); });
  if (all.alternatives_.empty()) all.signs_ = line;
  Query telling = all;
  telling.drop_common_words(is_shouted(line));
  return telling.alternatives_.empty() ? all : telling;
}

void Query::read(const std::string& line) {
  const std::vector<words::Word> all = words::split(line, words::Spaces::kGroupDigits);
  Phrase phrase;
  text::Span span;
  const auto finish = [&] { add(std::exchange(span, {}).of(line), std::exchange(phrase, {})); };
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
}

void Query::add(std::string_view part, Phrase phrase) {
  if (!phrase.is_quoted && !phrase.is_excluded && text::fold(part) == "or") {
    alternatives_.emplace_back();
    return;
  }
  phrase.terms = terms_of(part);
  for (const Term& term : phrase.terms) {
    std::set<std::string>& stems = phrase.stems.emplace_back(words::stems_of_forms(term.key));
    if (!term.spelt_out.empty()) stems.insert(term.spelt_out);
  }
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
      const Term& term = phrase.terms[0];
      if (phrase.terms.size() > 1 || !term.is_common) continue;
      if (!term.in_capitals.empty() && !is_shouted) {
        phrase.stems[0] = {term.in_capitals};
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
  for (const auto& forms : stems) append(query, " <-> ", any_lexeme(forms, weight));
  // A pair has no position, by which to rank.
  for (std::size_t at = 1; at < stems.size() && use != Use::kRanking; ++at) {
    std::set<std::string> pairs;
    for (const std::string& first : stems[at - 1]) {
      for (const std::string& second : stems[at]) pairs.insert(pair_of(first, second));
    }
    // They only speed a search up, and so many would not.
    if (pairs.size() <= kMostPairs) query += " & " + any_lexeme(pairs, "");
  }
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
  const auto is_form = [](const std::set<std::string>& forms, const Term& term) {
    const auto is_among = [&](const std::string& word) { return forms.contains(word); };
    return is_among(term.stem) || is_among(term.in_capitals) || is_among(term.spelt_out) ||
           std::ranges::any_of(term.parts, is_among);
  };
  const auto rest = text.begin() + static_cast<std::ptrdiff_t>(at);
  if (at + stems.size() <= text.size() && std::equal(stems.begin(), stems.end(), rest, is_form))
    return stems.size();
  if (std::ranges::count(numbers, rest->stem) > 0) return 1;
  if (stems.size() == 1) return stems[0].contains(rest->joined) ? 2 : 0;
  const std::string word = joined();
  if (word.empty()) return 0;
  if (rest->joined == word) return 2;
  return rest->stem == word || rest->in_capitals == word ? 1 : 0;
}

bool Query::lets_through(std::string_view plain) const {
  if (alternatives_.empty()) return plain.find(signs_) != std::string_view::npos;
  const std::vector<Term> text = terms_of(plain);
  const auto spelling = [](const std::vector<Term>& terms) {
    std::string keys;
    for (const Term& term : terms) append(keys, " ", term.key);
    return keys;
  };
  const std::string said = spelling(text);
  const auto holds = [&](const Phrase& phrase) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (phrase.length_at(text, at) > 0) return !phrase.is_excluded;
    }
    const bool is_acronym = phrase.stems[0].contains(phrase.terms[0].in_capitals);
    return phrase.is_excluded ||
           (!is_acronym && said.find(spelling(phrase.terms)) != std::string::npos);
  };
  return std::ranges::any_of(alternatives_, [&](const std::vector<Phrase>& phrases) {
    return std::ranges::all_of(phrases, holds);
  });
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
