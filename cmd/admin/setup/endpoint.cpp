#include "cmd/admin/setup/endpoint.h"

#include <arpa/inet.h>

#include "lib/base/refusal/refusal.h"
#include "lib/people/mail/address.h"
#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"

namespace breakroom::admin {

Endpoint Endpoint::parse(const std::string& typed, const std::string& option) {
  const auto refuse = [&](const std::string& rule) {
    return std::runtime_error(option + " " + rule);
  };
  Endpoint parsed;
  std::string rest = text::trim(text::repair(typed));
  if (const auto end = rest.find("://"); end != std::string::npos) {
    parsed.scheme = text::fold(rest.substr(0, end));
    rest.erase(0, end + 3);
  }
  while (rest.ends_with('/')) rest.pop_back();
  if (rest.find('@') != std::string::npos) throw refuse("takes a host name, with no @ or login");
  if (rest.find('/') != std::string::npos) throw refuse("takes a host name, with no path after it");
  if (const auto colon = rest.rfind(':'); colon != std::string::npos && !rest.ends_with(']')) {
    parsed.port = parse_id(rest.substr(colon + 1)).value_or(0);
    if (parsed.port < 1 || parsed.port > 65535) throw refuse("takes a port from 1 to 65535");
    rest.erase(colon);
  }

  parsed.host = text::fold(rest);
  const bool is_one_label =
      !rest.empty() &&
      parsed.host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
  if (is_one_label || parsed.is_address()) return parsed;
  try {
    parsed.host = Domain::parse(rest).ascii();
  } catch (const Refusal&) {
    throw refuse("takes a host name, and \"" + text::clean_line(rest) + "\" is not one");
  }
  return parsed;
}

bool Endpoint::is_address() const {
  in6_addr address{};
  if (host.starts_with('[') && host.ends_with(']')) {
    return ::inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &address) == 1;
  }
  return ::inet_pton(AF_INET, host.c_str(), &address) == 1;
}

bool Endpoint::is_loopback() const {
  return host == "localhost" || host == "[::1]" || (is_address() && host.starts_with("127."));
}

}  // namespace breakroom::admin
