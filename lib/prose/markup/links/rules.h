// The entries of rules.toml, which explains their fields.
#pragma once

#include "lib/base/enums.h"
#include "lib/prose/markup/links/url.h"

namespace breakroom::markup {

BREAKROOM_NAMED_ENUM(LinkRuleKind, kWrapper, kMarks, kNeeded, kPersonal)
BREAKROOM_NAMED_ENUM(LinkEncoding, kPercent, kBase64, kProofpoint, kCheckpoint)

struct LinkRule {
  LinkRuleKind kind;
  std::string path;
  std::string target;
  LinkEncoding encoding;
  std::vector<std::string> parameters;
  std::vector<std::string> last_segment_of;
};

// The rules of that kind whose hosts and path the link has.
std::vector<const LinkRule*> rules_for(const Url& url, LinkRuleKind kind);

// Returns true if one of the rules has the parameter of that name.
bool lists_parameter(const std::vector<const LinkRule*>& rules, std::string_view name);

bool path_matches(std::string_view path, const std::string& pattern);

}  // namespace breakroom::markup
