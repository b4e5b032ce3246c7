// Users, folders and units.
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include <iostream>

#include "cmd/admin/setup/steps.h"
#include "lib/base/config/places.h"
#include "lib/base/process/run.h"

namespace breakroom::admin {
namespace {

namespace fs = std::filesystem;

// systemd looks under these two prefixes by itself.
void link_from_other_prefix() {
  const fs::path prefix = installed_places().prefix;
  if (prefix == "/usr" || prefix == "/usr/local") return;
  for (const char* folder : {"systemd/system", "tmpfiles.d"}) {
    for (const auto& entry : fs::directory_iterator(prefix / "lib" / folder)) {
      const fs::path link = fs::path("/etc") / folder / entry.path().filename();
      if (!link.filename().string().starts_with("breakroom")) continue;
      if (fs::is_symlink(link)) fs::remove(link);
      if (!fs::exists(link)) fs::create_symlink(entry.path(), link);
    }
  }
}

}  // namespace

void make_users_and_folders(const Call& call) {
  const fs::path lib = installed_places().prefix / "lib";
  run_program({"systemd-sysusers", lib / "sysusers.d/breakroom.conf"});
  run_program({"systemd-tmpfiles", "--create", lib / "tmpfiles.d/breakroom.conf"});

  const group* readers = ::getgrnam("breakroom");
  if (!call.has("--web-user") && readers != nullptr && readers->gr_mem[0] != nullptr) return;
  const std::string web_user = call.has("--web-user") ? call.text("--web-user") : "www-data";
  if (::getpwnam(web_user.c_str()) == nullptr) {
    throw std::runtime_error("there is no user " + web_user + ": name nginx's with --web-user");
  }
  run_program({"usermod", "--append", "--groups", "breakroom", "--", web_user});
}

void write_config(const Plan& plan) {
  const fs::path path = kDefaultConfigPath;
  if (!fs::exists(path) || files::read(path) != plan.config_text) {
    files::replace(path, plan.config_text, files::Durability::kSynced);
  }
  const fs::path site = path.parent_path() / "site";
  fs::create_directory(site);
  const group* readers = ::getgrnam("breakroom-config");
  if (readers == nullptr || ::chown(path.c_str(), 0, readers->gr_gid) != 0 ||
      ::chown(site.c_str(), 0, readers->gr_gid) != 0) {
    throw std::runtime_error("cannot give the config to the group breakroom-config");
  }
  fs::permissions(path, fs::perms(0640));
  // What the operator puts in it takes its group, and so the workers can read it.
  fs::permissions(site, fs::perms(02750));
}

bool start_services() {
  link_from_other_prefix();
  run_program({"systemctl", "enable", "breakroom.target"});
  if (!fs::exists("/run/systemd/system")) {
    std::cerr << "systemd is not running, so the site starts at the next boot.\n";
    return false;
  }
  run_program({"systemctl", "daemon-reload"});
  run_program({"systemctl", "try-reload-or-restart", "breakroom-pages", "breakroom-slow",
               "breakroom-uploads", "breakroom-search", "breakroom-bulk"});
  run_program({"systemctl", "start", "breakroom.target"});
  run_program({"systemctl", "reload-or-restart", "nginx"});
  return true;
}

}  // namespace breakroom::admin
