// The hosts that link filters name, and that texts do.
#pragma once

#include <unordered_set>

#include "lib/people/mail/address.h"
#include "lib/prose/words/words.h"

namespace breakroom::filters {

// Takes an address or a bare host, and drops a leading `www.` or `*.`. Refuses what has no host.
Domain host_of(std::string link);

// A text's words, with the dots and dashes that touch them.
class HostsInText {
 public:
  void add(std::string_view plain, const std::vector<words::Word>& all);

 private:
  friend class HostPattern;
  std::string hosts_;
  std::unordered_set<std::string> labels_;
};

// Finds a host and its subdomains, in either spelling.
class HostPattern {
 public:
  explicit HostPattern(const Domain& host);

  bool is_in(const HostsInText& text) const;

 private:
  struct Spelling {
    std::string name;
    std::vector<std::string> labels;
  };
  std::vector<Spelling> spellings_;
};

}  // namespace breakroom::filters
