// The forms of a word, in English and Russian.
#pragma once

#include <set>
#include <string>

namespace breakroom::words {

// `key` is a Word's key: see words.h.

// Returns what most of a word's forms have in common. A word of another language stays as it is.
std::string stem(const std::string& key);

// Returns the stems that a word's forms are likely to have, if no dictionary knows it: see forms.h.
std::set<std::string> guess_stems(const std::string& key);

// Returns true for a word such as "the", which says nothing of a text's subject.
bool is_common(const std::string& key);

}  // namespace breakroom::words
