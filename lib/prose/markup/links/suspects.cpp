#include "lib/prose/markup/links/suspects.h"

#include <set>

#include "lib/prose/markup/links/marks.h"
#include "lib/prose/markup/links/rules.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::markup {
namespace {

bool is_personal(const Url& url) {
  return url.path.size() + url.parameters.size() > 1 &&
         !rules_for(url, LinkRuleKind::kPersonal).empty();
}

}  // namespace

std::vector<SuspectLink> find_suspect_links(std::string_view source) {
  std::vector<SuspectLink> suspects;
  std::set<std::string> seen;
  change_links_of(source, [&](std::string_view link) {
    const Url url(link);
    std::string shorter = is_personal(url) ? "" : without_codes(url);
    if (shorter != link && seen.emplace(link).second)
      suspects.push_back({std::string(link), std::move(shorter)});
    return "";
  });
  return suspects;
}

std::string without_link_codes(std::string_view source) {
  return change_links_of(source, [](std::string_view link) {
    const Url url(link);
    return is_personal(url) ? std::string(link) : without_codes(url);
  });
}

}  // namespace breakroom::markup
