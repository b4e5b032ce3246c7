// What a word is, for search, filters and black out. A change to these rules needs a migration that
// has the posts indexed again: see migrations/migrate.cpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/prose/text/span.h"

namespace breakroom::words {

// A word, or one sign between words.
struct Word : text::Span {
  enum class Kind {
    kLetters,      // With any digits among them.
    kNumber,       // Its key is its digits alone.
    kEmoji,        // Its key has no skin tone.
    kSymbol,       // Such as $, + and %.
    kPunctuation,  // All apostrophes have one key, as have all dashes and all double quotes.
  };

  Kind kind = Kind::kLetters;
  // The key has no case, accents or width. Look-alike letters follow the alphabet of the rest.
  std::string key;
  std::string shape;  // The Latin word that it passes for, or else its key.
  bool follows_space = false;
  bool is_in_capitals = false;

  bool is_sign() const { return kind != Kind::kLetters && kind != Kind::kNumber; }
  bool reads_as(const Word& other) const { return key == other.key || shape == other.shape; }
};

// Whether `185 000` is one number, as `185,000` always is.
enum class Spaces { kPartNumbers, kGroupDigits };

// Any sign ends a word, so `Node.js` and `Tim's` have two. The exceptions are `don't`, `185,000`,
// and a letter with its signs, as `C++` and `F#`. In Chinese, Japanese, Korean, Thai and their
// like, where no space tells the end of a word, each character is one.
std::vector<Word> split(std::string_view text, Spaces spaces = Spaces::kPartNumbers);

}  // namespace breakroom::words
