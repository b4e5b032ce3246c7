#include "lib/forum/filters/hosts.h"

#include <algorithm>
#include <set>

#include "lib/prose/text/text.h"

namespace breakroom::filters {
namespace {

std::string hosts_in(std::string_view plain, const std::vector<words::Word>& all) {
  std::string hosts;
  bool follows_word = false;
  for (const words::Word& word : all) {
    if (word.follows_space || (follows_word && !word.is_sign())) hosts += ' ';
    follows_word = !word.is_sign();
    if (word.kind == words::Word::Kind::kNumber) {
      hosts += text::normalize(word.of(plain));  // With the dots of 1.163.com.
    } else if (follows_word) {
      hosts += word.shape;
    } else {
      hosts += word.key == "." || word.of(plain) == "-" ? word.key : " ";
    }
  }
  return hosts + " ";
}

}  // namespace

Domain host_of(std::string link) {
  if (const auto scheme = link.find("://"); scheme != std::string::npos) link.erase(0, scheme + 3);
  link = link.substr(0, link.find_first_of("/?#"));
  link.erase(0, link.rfind('@') + 1);
  link.erase(0, link.find_first_not_of("*."));
  std::string host = Domain::parse(link.substr(0, link.find(':'))).ascii();
  while (host.starts_with("www.") && host.find('.', 4) != std::string::npos) host.erase(0, 4);
  return Domain::parse(host);
}

void HostsInText::add(std::string_view plain, const std::vector<words::Word>& all) {
  const std::string more = hosts_in(plain, all);
  for (std::string& label : text::split(more, ". ")) labels_.insert(std::move(label));
  hosts_ += more;
}

HostPattern::HostPattern(const Domain& host) {
  for (const std::string& spelling : std::set{host.ascii(), host.display()}) {
    const std::string name = text::trim(hosts_in(spelling, words::split(spelling)));
    spellings_.push_back({name, text::split(name, ". ")});
  }
}

bool HostPattern::is_in(const HostsInText& text) const {
  const std::string& hosts = text.hosts_;
  const auto is_in_text = [&](const std::string& label) { return text.labels_.contains(label); };
  for (const auto& [name, labels] : spellings_) {
    if (!std::ranges::all_of(labels, is_in_text)) continue;
    for (auto at = hosts.find(name, 1); at != std::string::npos; at = hosts.find(name, at + 1)) {
      const std::string_view after = std::string_view(hosts).substr(at + name.size());
      const bool ends =
          after.starts_with(' ') || after.starts_with(". ") || after.starts_with("..");
      if (ends && (hosts[at - 1] == ' ' || hosts[at - 1] == '.')) return true;
    }
  }
  return false;
}

}  // namespace breakroom::filters
