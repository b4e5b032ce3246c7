// The forms of a word, in English and Russian.
#pragma once

#include <string>

namespace breakroom::words {

// `key` is a Word's key: see words.h.

// Returns what a word's forms have in common. A word of another language stays as it is.
std::string stem(const std::string& key);

// Returns true for a word such as "the", which says nothing of a text's subject.
bool is_common(const std::string& key);

}  // namespace breakroom::words
