// The hosts that link filters name, and that texts do.
#pragma once

#include "lib/people/mail/address.h"
#include "lib/prose/words/words.h"

namespace breakroom::filters {

// Takes an address or a bare host, and drops a leading `www.` or `*.`. Refuses what has no host.
Domain host_of(std::string link);

// A text's words for `names_host`, with the dots and dashes that touch them.
std::string hosts_in(std::string_view plain, const std::vector<words::Word>& all);

// Returns true if `hosts` has that host or a subdomain of it, in either spelling.
bool names_host(const std::string& hosts, const Domain& host);

}  // namespace breakroom::filters
