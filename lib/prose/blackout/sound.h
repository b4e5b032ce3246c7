// How a name sounds, so that its spellings in an address and in either alphabet meet.
#pragma once

#include <string>
#include <string_view>

namespace breakroom::blackout {

// `key` is a Word's key. The result is in Latin letters, without digits.
std::string sound_of(std::string key);

// Returns true if the sound of a word in Cyrillic is the name's, in any Russian case.
bool is_form_of(std::string word, std::string name);

}  // namespace breakroom::blackout
