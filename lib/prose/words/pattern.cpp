#include "lib/prose/words/pattern.h"

#include <algorithm>

namespace breakroom::words {
namespace {

using Kind = Word::Kind;

constexpr std::size_t kLongNumber = 5;

bool is_punctuation(const Word& word) {
  return word.kind == Kind::kPunctuation;
}

bool is_long_number(const Word& word) {
  return word.kind == Kind::kNumber && word.key.size() >= kLongNumber;
}

bool is_leading_dot(std::span<const Word> from) {
  return from[0].key == "." && from[0].follows_space && from.size() > 1 && !from[1].follows_space &&
         from[1].kind == Kind::kLetters;
}

// $100 and $ 100 are one thing.
bool is_amount(const Word& first, const Word& second) {
  return first.is_sign() ? second.kind == Kind::kNumber
                         : first.kind == Kind::kNumber && second.is_sign();
}

std::optional<std::size_t> end_of_digits(std::span<const Word> text, std::size_t at,
                                         std::string_view digits) {
  while (at < text.size() && text[at].kind == Kind::kNumber && digits.starts_with(text[at].key)) {
    digits.remove_prefix(text[at++].key.size());
    if (digits.empty()) return at;
    while (at < text.size() && is_punctuation(text[at])) ++at;
  }
  return std::nullopt;
}

}  // namespace

Vocabulary::Vocabulary(std::span<const Word> text) {
  for (const Word& word : text) {
    spellings.insert(word.key);
    if (word.shape != word.key) spellings.insert(word.shape);
    if (word.kind == Kind::kNumber) digits += word.key;
  }
}

bool Pattern::may_be_in(const Vocabulary& text) const {
  return std::ranges::all_of(parts_, [&](const Part& part) {
    if (is_long_number(part)) return text.digits.find(part.key) != std::string::npos;
    return text.spellings.contains(part.key) || text.spellings.contains(part.shape);
  });
}

Pattern::Pattern(std::string_view typed) {
  const std::vector<Word> words = split(typed);
  const bool is_all_punctuation = std::ranges::all_of(words, is_punctuation);
  bool follows_space = false;
  for (std::span<const Word> rest = words; !rest.empty(); rest = rest.subspan(1)) {
    follows_space |= rest[0].follows_space;
    if (is_punctuation(rest[0]) && !is_all_punctuation && !is_leading_dot(rest)) {
      (parts_.empty() ? before_ : after_).push_back(rest[0]);
    } else {
      add(rest[0], follows_space);
      follows_space = false;
      after_.clear();
    }
  }
  join_long_numbers();
}

void Pattern::add(const Word& word, bool follows_space) {
  Part part{word};
  if (!parts_.empty() && !is_amount(parts_.back(), word)) {
    const Word& last = parts_.back();
    part.touches_last = last.is_sign() || word.is_sign() ? !follows_space : last.end == word.begin;
  }
  parts_.push_back(std::move(part));
}

void Pattern::join_long_numbers() {
  for (auto first = parts_.begin(); first != parts_.end(); ++first) {
    std::string digits;
    auto end = first;
    for (; end != parts_.end() && end->kind == Kind::kNumber; ++end) digits += end->key;
    if (digits.size() < kLongNumber) continue;
    first->key = first->shape = digits;
    parts_.erase(first + 1, end);
  }
}

std::string Pattern::str() const {
  std::string text;
  const Part* last = nullptr;
  for (const Part& part : parts_) {
    if (last != nullptr && !part.touches_last && !is_amount(*last, part)) text += ' ';
    text += part.key;
    last = &part;
  }
  return text;
}

std::optional<std::size_t> Pattern::end_of_match(std::span<const Word> text, std::size_t at) const {
  const Part* last = nullptr;
  for (const Part& part : parts_) {
    // Two characters of one Chinese word can have a space between them, but no comma.
    const bool is_inside_word =
        last != nullptr && part.touches_last && !last->is_sign() && !part.is_sign();
    for (; last != nullptr && !is_inside_word && at < text.size(); ++at) {
      if (part.touches_last && text[at].follows_space) return std::nullopt;
      if (!text[at].is_sign()) break;
      // The dot of `.NET` is not the one that ends the sentence before.
      const bool needs_next = &part != &parts_.back() && std::next(&part)->touches_last;
      const bool touches_next = at + 1 < text.size() && !text[at + 1].follows_space;
      if (text[at].reads_as(part) && (touches_next || !needs_next)) break;
    }
    if (is_long_number(part)) {
      const auto end = end_of_digits(text, at, part.key);
      if (!end) return std::nullopt;
      at = *end;
    } else if (at == text.size() || !text[at++].reads_as(part)) {
      return std::nullopt;
    }
    last = &part;
  }
  return at;
}

std::vector<std::span<const Word>> Pattern::find_in(std::span<const Word> text) const {
  std::vector<std::span<const Word>> matches;
  for (std::size_t at = 0, taken = 0; !parts_.empty() && at < text.size();
       at = std::max(at + 1, taken)) {
    const auto found = end_of_match(text, at);
    if (!found) continue;
    std::size_t begin = at;
    for (auto sign = before_.rbegin(); sign != before_.rend(); ++sign) {
      if (begin == taken || !text[begin - 1].reads_as(*sign)) break;
      --begin;
    }
    taken = *found;
    for (const Word& sign : after_) {
      if (taken == text.size() || !text[taken].reads_as(sign)) break;
      ++taken;
    }
    matches.push_back(text.subspan(begin, taken - begin));
  }
  return matches;
}

}  // namespace breakroom::words
