// Links that cleaning leaves as they are, and that may still tell whose they are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakroom::markup {

struct SuspectLink {
  std::string link;
  // The link without its long codes. Empty for one that is personal as a whole, such as Mimecast's.
  std::string shorter;
};

// Each comes once, in the order of the source.
std::vector<SuspectLink> find_suspect_links(std::string_view source);

// The source with the shorter form of each link that has one.
std::string without_link_codes(std::string_view source);

}  // namespace breakroom::markup
