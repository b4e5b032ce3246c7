#include "lib/forum/search/terms.h"

#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "lib/prose/markup/plain.h"
#include "lib/prose/text/text.h"
#include "lib/prose/words/stem.h"

namespace breakroom::search {
namespace {

using words::Word;

constexpr std::size_t kLongestWord = 100;

std::string stem_of(const std::string& key) {
  return words::stem(text::truncate(key, kLongestWord));
}

bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

// Each run of digits, and each of letters, unless it is the whole word.
std::vector<std::string> parts_of(const Word& word, std::string_view plain) {
  const bool is_number = word.kind == Word::Kind::kNumber;
  const std::string_view whole = is_number ? word.of(plain) : word.key;
  std::vector<std::string> parts;
  for (std::size_t begin = 0, end = 0; begin < whole.size(); begin = end) {
    while (end < whole.size() && is_digit(whole[end]) == is_digit(whole[begin])) ++end;
    if (end - begin > 1 && end - begin < whole.size() && (!is_number || is_digit(whole[begin])))
      parts.push_back(stem_of(std::string(whole.substr(begin, end - begin))));
  }
  return parts;
}

// As it is typed on a keyboard without these letters. Empty if it has none of them.
std::string spelt_out(const Word& word, std::string_view plain) {
  constexpr std::pair<const char*, const char*> kSpellings[] = {
      {"ä", "ae"}, {"ö", "oe"}, {"ü", "ue"}, {"ø", "oe"}, {"å", "aa"}};
  // Its key is shorter if it has lost an accent.
  if (word.kind != Word::Kind::kLetters || word.key.size() == word.end - word.begin) return "";
  const std::string typed = text::fold(word.of(plain));
  std::string spelt = typed;
  for (const auto& [letter, spelling] : kSpellings) boost::replace_all(spelt, letter, spelling);
  return spelt == typed ? "" : stem_of(words::split(spelt).at(0).key);
}

// Returns true if one sign and no space stands between this word and the word before.
bool is_joined(const std::vector<Word>& all, std::size_t at, std::string_view signs) {
  return at >= 2 && !all[at].follows_space && !all[at - 1].follows_space &&
         all[at - 1].key.size() == 1 && signs.find(all[at - 1].key) != std::string_view::npos &&
         !all[at].is_sign() && !all[at - 2].is_sign();
}

std::string in_capitals(const std::string& key) {
  return "^" + key;
}

// The one word that this word and the word before also are, if any. 3.5 is not 35, nor we'll well.
std::string joined_at(const std::vector<Word>& all, std::size_t at) {
  static const std::set<std::string> contractions{"d", "ll", "m", "re", "ve"};
  if (!is_joined(all, at, contractions.contains(all[at].key) ? "-._(" : "'-._(")) return "";
  const Word& first = all[at - 2];
  const Word& second = all[at];
  if (first.kind == Word::Kind::kNumber && second.kind == Word::Kind::kNumber) return "";
  const std::string key = first.key + second.key;
  if (!words::is_common(key)) return stem_of(key);
  return first.is_in_capitals && second.is_in_capitals ? in_capitals(key) : "";
}

std::string pairs_of(const Term& first, const Term& second) {
  std::string pairs;
  for (const std::string* left : {&first.stem, &first.spelt_out}) {
    for (const std::string* right : {&second.stem, &second.spelt_out}) {
      if (!left->empty() && !right->empty()) pairs += lexeme(pair_of(*left, *right)) + " ";
    }
  }
  return pairs;
}

}  // namespace

std::vector<Term> terms_of(std::string_view plain) {
  const std::vector<Word> all = words::split(plain, words::Spaces::kGroupDigits);
  std::vector<Term> terms;
  for (std::size_t at = 0; at < all.size(); ++at) {
    const Word& word = all[at];
    if (word.is_sign() && word.kind != Word::Kind::kEmoji) continue;
    if (word.key == "s" && is_joined(all, at, "'")) continue;
    if (std::string joined = joined_at(all, at); !joined.empty())
      terms.back().joined = std::move(joined);
    const std::string key = text::truncate(word.key, kLongestWord);
    Term term{{word.begin, word.end}, key, words::stem(key), words::is_common(word.key)};
    if (term.is_common && word.is_in_capitals && text::length(word.key) > 1)
      term.in_capitals = in_capitals(word.key);
    term.spelt_out = spelt_out(word, plain);
    term.parts = parts_of(word, plain);
    terms.push_back(std::move(term));
  }
  return terms;
}

// 18 bits of FNV-1a, which limit the index to few entries. They must be the same in each release.
std::string pair_of(const std::string& first_stem, const std::string& second_stem) {
  std::uint32_t hash = 2166136261U;
  for (const unsigned char byte : first_stem + " " + second_stem) hash = (hash ^ byte) * 16777619U;
  hash ^= hash >> 18U;
  std::string pair = "~";
  for (; pair.size() < 4; hash >>= 6U) pair += static_cast<char>('0' + (hash & 63U));
  return pair;
}

std::string lexeme(std::string_view word) {
  std::string quoted = "'";
  for (const char byte : word) quoted.append(byte == '\'' || byte == '\\' ? 2 : 1, byte);
  return quoted + "'";
}

std::string words_of(const posts::Content& content) {
  std::string vector;
  int position = 0;
  const auto add = [&](std::string_view plain, const char* weight) {
    const std::vector<Term> terms = terms_of(plain);
    const Term* last = nullptr;
    for (const Term& term : terms) {
      const std::string place = ":" + std::to_string(++position) + weight + " ";
      for (const std::string* word :
           {&term.stem, &term.in_capitals, &term.joined, &term.spelt_out}) {
        if (!word->empty()) vector += lexeme(*word) + place;
      }
      for (const std::string& part : term.parts) vector += lexeme(part) + place;
      if (last != nullptr) vector += pairs_of(*last, term);
      last = &term;
    }
    ++position;  // No phrase runs on into the next field.
  };
  add(content.title, "A");
  add(content.badge, "");
  for (const std::string& option : content.poll) add(option, "");
  add(markup::plain_text(content.source), "");
  return vector;
}

}  // namespace breakroom::search
