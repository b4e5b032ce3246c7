#include <unistd.h>

#include <iostream>

#include "cmd/admin/handlers.h"
#include "cmd/admin/setup/steps.h"
#include "lib/base/process/run.h"
#include "lib/store/crypto/disclosure_key.h"
#include "lib/store/disclosure_keys.h"

namespace breakroom::admin {
namespace {

// In a process of its own, which becomes the site's user while we stay root.
std::string run_command(std::vector<std::string> words) {
  words.insert(words.begin(), {"/proc/self/exe", "--config", kDefaultConfigPath});
  return run_program(words);
}

void show(const Plan& plan) {
  const Config& config = plan.config;
  std::cout << "site.name: " << config.site.name << "\nsite.url: " << config.site.url
            << "\nmail.relay: " << config.mail.relay << "\nmail.from: " << config.mail.from
            << "\nmail.username: " << config.mail.username
            << "\nmail.require_tls: " << (config.mail.require_tls ? "true" : "false") << "\n\n"
            << plan.nginx_site;
}

// Only for a new site. On an older one the key may have sealed posts, and this output may be
// unread.
void show_disclosure_key(const Config& config) {
  const files::Path path = disclosure_keys::waiting_file(config);
  if (!files::version(path)) return;
  std::cout << "Save the next line in a file, off this host. It is the disclosure key, which a "
               "court's order needs, and it is now erased here.\n"
            << crypto::DisclosureKey::find_in(files::read(path)).at(0).line().reveal() << std::endl;
  if (std::cout) run_program({"shred", "--remove", "--", path});
}

}  // namespace

void set_up(Call& call) {
  if (!call.has("--dry-run")) {
    if (call.config_path() != kDefaultConfigPath) {
      throw std::runtime_error(std::string("setup is for the host's own site, whose config is ") +
                               kDefaultConfigPath);
    }
    if (::geteuid() != 0) throw std::runtime_error("setup needs root: run it with sudo");
  }
  const Plan plan = make_plan(call);
  if (call.has("--dry-run")) return show(plan);

  // `su` without a dash leaves these off.
  const char* path = ::getenv("PATH");
  ::setenv("PATH", (std::string(path != nullptr ? path : "/usr/bin") + ":/usr/sbin").c_str(), 1);
  const auto step = [](const char* name) { std::cerr << "Setting up " << name << "...\n"; };
  step("users and folders");
  make_users_and_folders(call);
  step("nginx");
  provide_certificate(call, plan);
  // Before the config, which is how the next run knows whether the host's name has changed.
  write_nginx_site(plan);
  raise_nginx_limits();
  step("the config");
  write_config(plan);
  step("the database and the keys");
  make_database(plan);
  std::cout << run_command({"migrate"}) << std::flush;
  step("the services");
  if (start_services()) await_site(plan);
  // Last, so that no failure comes between making a secret and showing it.
  const std::string admin = run_command({"admin", "new", "--if-none"});
  std::cout << admin;
  if (!admin.empty()) show_disclosure_key(plan.config);
  std::cout << "The site is at " << plan.config.site.url << "/. `breakroom doctor` checks it.\n";
  if (!admin.empty()) {
    std::cout << "Sign in as the admin at " << plan.config.site.url
              << "/admin/setup, which leads you to a link to share.\n";
  }
}

}  // namespace breakroom::admin
