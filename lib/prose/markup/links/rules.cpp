#include "lib/prose/markup/links/rules.h"

#include <fnmatch.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>

namespace breakroom::markup {
namespace {

constexpr std::string_view kRules =
#include "link_rules.inc"
    ;

// A rule for every host is under "".
using RulesByHost = std::multimap<std::string, LinkRule>;

std::vector<std::string> strings_of(const toml::table& entry, std::string_view key) {
  std::vector<std::string> strings;
  if (const toml::array* list = entry[key].as_array()) {
    for (const toml::node& item : *list) strings.push_back(item.value<std::string>().value());
  }
  return strings;
}

RulesByHost read_rules() {
  RulesByHost rules;
  const toml::table file = toml::parse(kRules);
  for (const auto& [kind, entries] : file) {
    for (const toml::node& node : *entries.as_array()) {
      const toml::table& entry = *node.as_table();
      const LinkRule rule{
          enum_named<LinkRuleKind>(kind.str()).value(),
          entry["path"].value_or(""),
          entry["target"].value_or(""),
          enum_named<LinkEncoding>(entry["encoding"].value_or(std::string("percent"))).value(),
          strings_of(entry, "parameters"),
          strings_of(entry, "last_segment_of")};
      if (!entry.contains("hosts")) rules.emplace("", rule);
      for (const std::string& host : strings_of(entry, "hosts")) rules.emplace(host, rule);
    }
  }
  return rules;
}

// For a.b.co.uk: uk, co.uk, b.co.uk, a.b.co.uk, b.* and a.b.*, after "".
std::vector<std::string> domains_of(std::string_view host) {
  constexpr int kMostLabels = 6;
  std::vector<std::string> domains{""};
  const auto add_endings = [&](std::string_view name, const char* tail) {
    std::size_t dot = name.size();
    for (int labels = 0; labels < kMostLabels && dot > 0 && dot != name.npos; ++labels) {
      dot = name.rfind('.', dot - 1);
      domains.push_back(std::string(name.substr(dot + 1)) + tail);
    }
  };
  add_endings(host, "");
  host = host.substr(0, host.rfind('.'));
  if (host.ends_with(".co") || host.ends_with(".com")) host = host.substr(0, host.rfind('.'));
  add_endings(host, ".*");
  return domains;
}

}  // namespace

std::vector<const LinkRule*> rules_for(const Url& url, LinkRuleKind kind) {
  static const RulesByHost all = read_rules();
  std::vector<const LinkRule*> found;
  for (const std::string& domain : domains_of(url.host)) {
    for (auto [at, end] = all.equal_range(domain); at != end; ++at) {
      const LinkRule& rule = at->second;
      if (rule.kind == kind && (rule.path.empty() || path_matches(url.path, rule.path)))
        found.push_back(&rule);
    }
  }
  return found;
}

bool lists_parameter(const std::vector<const LinkRule*>& rules, std::string_view name) {
  const auto is_it = [&](std::string_view pattern) {
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1))
                                  : name == pattern;
  };
  return std::ranges::any_of(
      rules, [&](const LinkRule* rule) { return std::ranges::any_of(rule->parameters, is_it); });
}

bool path_matches(std::string_view path, const std::string& pattern) {
  return fnmatch(pattern.c_str(), std::string(path).c_str(), 0) == 0;
}

}  // namespace breakroom::markup
