// What may be a name in another form, for a moderator to judge.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakroom::blackout {

struct NearMatch {
  std::string before;
  std::string spelling;  // It can be given as a name to black out.
  std::string after;
};

// The name or any word of it: as it is, inflected, mistyped by a letter, or within a longer word.
// Each spelling comes once, with the words around its first place. Links are read decoded.
std::vector<NearMatch> find_near(std::string_view plain, std::string_view name);

}  // namespace breakroom::blackout
