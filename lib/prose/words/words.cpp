#include "lib/prose/words/words.h"

#include <unicode/brkiter.h>

#include <algorithm>
#include <memory>
#include <span>
#include <stdexcept>
#include <utility>

#include "lib/prose/text/characters.h"
#include "lib/prose/text/properties.h"
#include "lib/prose/words/fold.h"

namespace breakroom::words {
namespace {

using Kind = Word::Kind;
using text::is_among;

bool is_apostrophe(char32_t c) {
  return is_among(c, U"'`´‘’‛′ʹʻʼ＇");
}

bool is_letter_or_digit(char32_t c) {
  return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_N_MASK)) != 0 ? !is_apostrophe(c)
                                                               : text::has(c, UCHAR_ALPHABETIC);
}

// ICU's dictionaries cut a word by its neighbours, so a query and a post would be cut unlike.
bool stands_alone(char32_t c) {
  return text::is_unspaced(c) || (c >= 0x80 && text::property(c, UCHAR_SCRIPT) == USCRIPT_HANGUL);
}

// Each run of letters and each sign, with no key yet.
std::vector<Word> cut(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
  const icu::LocalUTextPointer bytes(
      utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
  if (!breaks || U_FAILURE(status) != 0) throw std::runtime_error("ICU cannot split text");
  breaks->setText(bytes.getAlias(), status);

  std::vector<Word> words;
  bool follows_space = true;
  bool is_in_word = false;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    end = breaks->next();
    const char32_t c = text::character_at(text, begin);
    if (text::is_invisible(c)) continue;
    const bool was_in_word = std::exchange(is_in_word, is_letter_or_digit(c) && !stands_alone(c));
    if (was_in_word && is_in_word) {
      words.back().end = end;
    } else if (text::draws_nothing(c)) {
      follows_space = true;
    } else {
      Word& word = words.emplace_back(Word{{begin, end}});
      word.kind = is_letter_or_digit(c) ? Kind::kLetters : Kind::kSymbol;
      word.follows_space = std::exchange(follows_space, false);
    }
  }
  return words;
}

void describe_letters(Word& word, std::string_view typed) {
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  if (std::ranges::all_of(word.key, is_digit)) word.kind = Kind::kNumber;
  word.is_in_capitals = true;
  for (std::size_t at = 0; at < typed.size() && word.is_in_capitals;)
    word.is_in_capitals = text::has(text::next_character(typed, at), UCHAR_UPPERCASE);
}

void describe_sign(Word& word, char32_t c) {
  if (is_apostrophe(c)) word.key = "'";
  if (text::is_dash(c)) word.key = "-";
  if (is_among(c, U"«»“”„")) word.key = "\"";
  if (is_among(c, U"。｡")) word.key = ".";
  word.shape = word.key;
  if (text::is_pictograph(c) || text::has(c, UCHAR_REGIONAL_INDICATOR)) {
    word.kind = Kind::kEmoji;
  } else if (is_apostrophe(c) ||
             (text::is_punctuation(c) && !is_among(text::character_at(word.key, 0), U"#%&*@§"))) {
    word.kind = Kind::kPunctuation;
  }
}

// The functions below count how many of the first words make one.

bool is_next(std::span<const Word> words, std::size_t index, std::string_view key) {
  return index < words.size() && !words[index].follows_space && words[index].key == key;
}

std::size_t negation(std::span<const Word> words) {
  return words[0].key.ends_with('n') && is_next(words, 1, "'") && is_next(words, 2, "t") ? 3 : 1;
}

// C++17 and A+, but not a+b.
std::size_t signed_letter(std::span<const Word> words) {
  if (words[0].kind != Kind::kLetters || words[0].shape.size() > 2) return 1;
  if (text::decode(words[0].key).size() != 1) return 1;
  if (is_next(words, 1, "+") && is_next(words, 2, "+")) return 3;
  if (!is_next(words, 1, "+") && !is_next(words, 1, "#")) return 1;
  return words.size() > 2 && !words[2].follows_space && !words[2].is_sign() ? 1 : 2;
}

// 185,000 and 1.850.000, and India's 18,50,000.
std::size_t grouped_number(std::span<const Word> words, std::string_view text, Spaces spaces) {
  constexpr std::size_t kMostWords = 12;
  if (words[0].kind != Kind::kNumber || words[0].key.size() > 3 || words[0].key == "0") return 1;
  std::size_t count = 1;
  std::string_view first_gap;
  for (std::size_t last = 0; last + 1 < std::min(words.size(), kMostWords);) {
    const std::size_t next = last + (words[last + 1].is_sign() ? 2 : 1);
    if (next == words.size() || words[next].kind != Kind::kNumber) break;
    const std::string_view gap = text::Span{words[last].end, words[next].begin}.of(text);
    if (last == 0) first_gap = gap;
    const bool groups = gap == "," || gap == "." || gap == "'" || gap == "’" ||
                        (gap == " " && spaces == Spaces::kGroupDigits);
    const std::size_t digits = words[next].key.size();
    if (!groups || gap != first_gap || (digits != 3 && (digits != 2 || gap != ","))) break;
    if (digits == 3) count = next + 1;
    last = next;
  }
  return count;
}

Word join(std::span<const Word> parts) {
  Word word = parts.front();
  word.end = parts.back().end;
  // Russians type the C of C++ in either alphabet.
  if (parts.back().kind == Kind::kSymbol && word.key == "с") word.key = word.shape = "c";
  for (const Word& part : parts.subspan(1)) {
    if (part.kind == Kind::kPunctuation) continue;
    word.key += part.key;
    word.shape += part.shape;
  }
  return word;
}

}  // namespace

std::vector<Word> split(std::string_view text, Spaces spaces) {
  std::vector<Word> pieces = cut(text);
  for (Word& word : pieces) {
    Folded folded = fold(word.of(text));
    word.key = std::move(folded.key);
    word.shape = std::move(folded.shape);
    if (word.is_sign()) {
      describe_sign(word, text::character_at(text, word.begin));
    } else {
      describe_letters(word, word.of(text));
    }
  }
  std::erase_if(pieces, [](const Word& word) { return word.key.empty(); });

  std::vector<Word> words;
  words.reserve(pieces.size());
  for (std::span<const Word> rest = pieces; !rest.empty();) {
    const std::size_t count =
        std::max({negation(rest), signed_letter(rest), grouped_number(rest, text, spaces)});
    words.push_back(join(rest.first(count)));
    rest = rest.subspan(count);
  }
  return words;
}

}  // namespace breakroom::words
