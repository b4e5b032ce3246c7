// Hiding a name in a text.
#pragma once

#include <string>
#include <vector>

#include "lib/prose/words/pattern.h"

namespace breakroom::blackout {

// Names as they were typed. Each matches as a words::Pattern does, but not across the end of a
// clause: "Tim Cook" is not in "Ask Tim. Cook is out". A name also matches where a link
// encodes it, as in Tim%20Cook: see readings.h.
class Names {
 public:
  explicit Names(const std::vector<std::string>& typed);

  // Returns the matches in order, and apart.
  std::vector<text::Span> find_in(std::string_view plain) const;

  // These put a bar of one length in place of each name.
  std::string hide_in_plain(std::string_view plain) const;
  std::string hide_in_source(std::string_view source) const;

 private:
  std::vector<std::pair<std::string, words::Pattern>> names_;
};

}  // namespace breakroom::blackout
