#pragma once

#include <string>

namespace breakroom::admin {

// A host as people type one: in any case or script, with or without a scheme, a port and a slash.
// Its parts are safe to write into nginx's config.
struct Endpoint {
  std::string scheme;
  std::string host;  // ASCII; an IPv6 address has its brackets.
  int port = 0;      // 0 if none was typed.

  static Endpoint parse(const std::string& typed, const std::string& option);

  std::string authority() const { return port == 0 ? host : host + ":" + std::to_string(port); }
  bool is_loopback() const;
  bool is_address() const;
};

}  // namespace breakroom::admin
