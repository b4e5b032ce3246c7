// What `breakroom setup` makes of its options. Nothing here changes the host.
#pragma once

#include <string>

#include "cmd/admin/command.h"

namespace breakroom::admin {

struct Plan {
  std::string config_text;  // The config that is there, or the example, with the options put in.
  Config config;
  std::string host;  // The host in site.url.
  int metrics_port = 0;
  std::string nginx_site;
  bool changes_nginx_site = false;  // If not, one that is there stays, with the operator's edits.
};

Plan make_plan(const Call& call);

inline constexpr const char* kCertificate = "/etc/breakroom/tls/certificate.pem";
inline constexpr const char* kCertificateKey = "/etc/breakroom/tls/key.pem";

}  // namespace breakroom::admin
