#include "lib/prose/text/look_alikes.h"

#include <unicode/uspoof.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>

#include "lib/prose/text/characters.h"
#include "lib/prose/text/properties.h"
#include "lib/prose/text/text.h"

namespace breakroom::text {
namespace {

enum Alphabet : std::uint8_t { kLatin, kCyrillic, kGreek, kOther };

// The letters that a look-alike can stand for.
constexpr std::array<std::u32string_view, kOther> kLetters{
    U"abcdefghijklmnopqrstuvwxyzëïABCDEFGHIJKLMNOPQRSTUVWXYZËÏ", U"аеёорсухіїАВЕЁКМНОРСТУХІЇ",
    U"οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"};

using Letters = std::span<char32_t>;

Alphabet alphabet_of(char32_t c) {
  const int script = property(c, UCHAR_SCRIPT);
  if (script == USCRIPT_LATIN) return kLatin;
  return script == USCRIPT_CYRILLIC ? kCyrillic : script == USCRIPT_GREEK ? kGreek : kOther;
}

bool is_capital(char32_t c) {
  return has(c, UCHAR_UPPERCASE);
}

// The letter of that alphabet which `c` is or passes for, or 0. A wide or a mathematical letter and
// a Roman numeral pass for the plain one.
char32_t twin_in(Alphabet alphabet, char32_t c) {
  if (c < 0x80 && alphabet == kLatin) return c;
  thread_local std::map<std::pair<Alphabet, char32_t>, char32_t> known;
  const auto [entry, is_new] = known.try_emplace({alphabet, c});
  if (!is_new) return entry->second;
  const int form = property(c, UCHAR_DECOMPOSITION_TYPE);
  if (alphabet_of(c) == alphabet && form != U_DT_WIDE && form != U_DT_COMPAT)
    return entry->second = c;
  const std::u32string plain = decode(normalize(encode({&c, 1})));
  const icu::UnicodeString shape = shape_of(plain.size() == 1 ? plain[0] : c);
  for (const char32_t letter : kLetters.at(alphabet)) {
    if (is_capital(letter) == is_capital(c) && shape_of(letter) == shape)
      return entry->second = letter;
  }
  return entry->second = alphabet_of(c) == alphabet ? c : 0;
}

struct Word {
  Letters letters;
  bool is_before_space;

  std::ptrdiff_t count(Alphabet alphabet) const {
    return std::ranges::count(letters, alphabet, alphabet_of);
  }

  // It could be written in that alphabet. Formulas put α or ν at a word's edge, as in sinα.
  bool fits(Alphabet alphabet) const {
    const auto is_symbol = [](char32_t c) { return c >= U'α' && c <= U'ω' && c != U'ο'; };
    if (alphabet != kGreek && (is_symbol(letters.front()) || is_symbol(letters.back())))
      return false;
    return std::ranges::all_of(letters, [&](char32_t c) { return twin_in(alphabet, c) != 0; });
  }

  // The alphabet that it can only be written in.
  std::optional<Alphabet> only_alphabet() const {
    if (fits(kLatin) + fits(kCyrillic) + fits(kGreek) != 1) return std::nullopt;
    return fits(kLatin) ? kLatin : fits(kCyrillic) ? kCyrillic : kGreek;
  }

  // The length of a Latin stem that has an ending in small Russian letters, as Zoomе has, or 0.
  std::size_t latin_stem() const {
    const auto is_latin = [](char32_t c) { return alphabet_of(c) == kLatin; };
    const auto is_russian = [](char32_t c) { return (c >= U'а' && c <= U'я') || c == U'ё'; };
    const auto ending = std::ranges::find_if_not(letters, is_latin);
    const bool has_ending =
        ending != letters.end() && std::all_of(ending, letters.end(), is_russian);
    return has_ending ? ending - letters.begin() : 0;
  }
};

std::vector<Word> words_in(std::u32string& line) {
  std::vector<Word> words;
  const auto is_letter = [](char32_t c) { return has(c, UCHAR_CASED) && has(c, UCHAR_ID_START); };
  for (std::size_t begin = 0, end = 0; begin < line.size(); begin = end + 1) {
    end = std::min(line.find_first_of(U" \t\n", begin), line.size());
    Letters rest = Letters(line).subspan(begin, end - begin);
    const std::u32string_view chunk(rest.data(), rest.size());
    const bool is_link =
        chunk.find(U"://") != line.npos || chunk.find('/', chunk.find('.')) != line.npos;
    if (is_link) continue;
    while (!rest.empty()) {
      const auto first = std::ranges::find_if(rest, is_letter);
      const auto last = std::find_if_not(first, rest.end(), is_letter);
      if (first != last) words.push_back({{first, last}, last == rest.end() && end < line.size()});
      rest = {last, rest.end()};
    }
  }
  return words;
}

// How many words of the line can only be written in each alphabet.
using Tally = std::array<int, kOther>;

std::optional<Alphabet> own_alphabet(const Word& word, const Tally& line) {
  // Alphabets that it has letters of and fits, by its letters first and the line's words second.
  const auto weight = [&](Alphabet alphabet) {
    return std::pair(word.fits(alphabet) ? word.count(alphabet) : 0, line.at(alphabet));
  };
  Alphabet own = kLatin;
  for (const Alphabet other : {kCyrillic, kGreek}) own = weight(other) > weight(own) ? other : own;
  // A Greek letter beside a Latin one is a formula, as in ΔT.
  if (weight(own).first <= (own == kGreek ? 1 : 0)) return std::nullopt;

  // In a Russian line, Сbер is a pun, and Уpa is Russian unless it is an abbreviation.
  if (own == kLatin && line[kCyrillic] > 0 && word.count(kCyrillic) > 0) {
    if (word.count(kCyrillic) > word.count(kLatin)) return std::nullopt;
    if (line[kLatin] == 0 && word.fits(kCyrillic) && !is_capital(word.letters.back()) &&
        word.latin_stem() < 2)
      return kCyrillic;
  }
  if (const std::size_t stem = word.latin_stem(); stem > 1) {
    const bool is_in_earnest =
        own == kLatin ? line[kCyrillic] > 0 : is_capital(word.letters[stem - 1]);
    if (is_in_earnest) return std::nullopt;
  }

  // A whole word can be planted, such as the English "a". Russian quotes Latin words and letters
  // too freely for that, but for those that are Russian words by themselves.
  if (line.at(own) > 0) return own;
  if (own != kLatin && line[kLatin] > 1 && word.fits(kLatin) && word.count(kGreek) == 0)
    return kLatin;
  const bool is_russian_word =
      word.letters.size() == 1 && word.is_before_space && is_among(word.letters[0], U"acoy");
  return is_russian_word && line[kCyrillic] > 1 ? kCyrillic : own;
}

}  // namespace

icu::UnicodeString shape_of(char32_t c) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  icu::UnicodeString shape;
  uspoof_getSkeletonUnicodeString(checker.getAlias(), 0,
                                  icu::UnicodeString(static_cast<UChar32>(c)), shape, &status);
  if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
  return shape;
}

std::string without_look_alikes(std::string_view line) {
  if (std::ranges::all_of(line, [](unsigned char byte) { return byte < 0x80; }))
    return std::string(line);
  std::u32string characters = decode(line);
  const std::vector<Word> words = words_in(characters);
  Tally tally{};
  for (const Word& word : words) {
    if (const auto alphabet = word.only_alphabet()) ++tally.at(*alphabet);
  }
  for (const Word& word : words) {
    const auto own = own_alphabet(word, tally);
    // Japanese writes whole words in wide letters.
    const auto is_plain = [](char32_t c) {
      return property(c, UCHAR_DECOMPOSITION_TYPE) <= U_DT_CANONICAL;
    };
    if (!own || std::ranges::none_of(word.letters, is_plain)) continue;
    for (char32_t& c : word.letters) c = twin_in(*own, c);
  }
  return encode(characters);
}

}  // namespace breakroom::text
