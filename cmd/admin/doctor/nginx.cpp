// What nginx's own config must say, where no file of ours can.
#include <unistd.h>

#include <regex>

#include "cmd/admin/doctor/checks.h"
#include "cmd/admin/setup/steps.h"
#include "lib/base/files/files.h"

namespace breakroom::admin {

std::string note_nginx(Call& call) {
  namespace fs = std::filesystem;
  if (call.config().paths.snapshot != Config().paths.snapshot || !fs::exists(kNginxConfig))
    return "this site has no part in the host's nginx";
  if (::access(kNginxConfig, R_OK) != 0)
    return std::string("not checked, since the site's user may not read ") + kNginxConfig;
  const std::string text = std::regex_replace(files::read(kNginxConfig), std::regex("#.*"), "");
  std::string edits;
  const auto ask = [&](const std::string& edit) { edits += (edits.empty() ? "" : "; ") + edit; };
  for (const auto& [name, least] : kNginxLimits) {
    std::smatch found;
    if (!std::regex_search(text, found, nginx_setting(name)) || std::stoi(found[1]) < least)
      ask("set " + std::string(name) + " " + std::to_string(least));
  }
  if (!std::regex_search(text, std::regex(R"(\baccess_log\s+off\s*;)")))
    ask("set access_log off, or it logs the addresses of some visitors");
  if (fs::exists("/etc/nginx/sites-enabled/default"))
    ask("remove sites-enabled/default, whose error log names visitors");
  if (edits.empty()) return "it has room for a busy day, and logs no visitors";
  return "in " + std::string(kNginxConfig) + ", " + edits + ". Then reload nginx";
}

}  // namespace breakroom::admin
