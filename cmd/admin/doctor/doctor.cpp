#include <iostream>

#include "cmd/admin/doctor/checks.h"
#include "cmd/admin/handlers.h"

namespace breakroom::admin {
namespace {

struct Check {
  const char* name;
  std::string (*run)(Call&);
  const char* mend;  // The advice for a failure that brings none of its own.
  const char* verdict = "ok    ";
};

std::string check_config(Call& call) {
  try {
    call.config();
  } catch (const std::system_error& error) {
    throw Fault(error.what(), error.code() == std::errc::permission_denied
                                  ? "run this with sudo"
                                  : "run `breakroom setup`, or name the file with --config");
  }
  call.become_site_user();
  return call.config_path();
}

constexpr Check kConfig{"config", check_config, "edit it: configuration.md lists the keys"};

constexpr Check kChecks[] = {
    {"pages", check_pages, "mend what it names, and then reload breakroom.target"},
    {"database", check_database,
     "start PostgreSQL, check database.connection, or make the database with `breakroom setup`"},
    {"schema", check_schema, "mend the database first, then run `breakroom migrate`"},
    {"keys", check_keys, "put your saved copy at paths.keys, owned by the site's user, mode 600"},
    {"disclosure key", check_disclosure_key, "mend the database and the keys first"},
    {"permissions", check_permissions, "run `breakroom setup`, which makes the folders"},
    {"disk", check_disk, "run `breakroom setup`, which makes the folders"},
    {"media helper", check_media_helper,
     "check paths.media_helper, and that the kernel has Landlock: see /sys/kernel/security/lsm"},
    {"mail", check_mail, "check the [mail] table, and read `journalctl -u breakroom-mail`"},
    {"refresher", check_refresher, "read `journalctl -u breakroom-refresher`"},
    {"queues", check_queues,
     "remove the cause: `journalctl -u 'breakroom-*'` says when it began. Each queue tries again "
     "by itself, and `breakroom job housekeeping` does so at once"},
    {"backups", check_backups, "give backup.directory to the site's user"},
    {"nginx", note_nginx, "check /etc/nginx/nginx.conf with `nginx -t`", "note  "},
    {"old backups", note_old_backups, "give backup.directory to the site's user", "note  "},
    {"old log", note_old_log, "mend the database first", "note  "},
    {"offsite", note_offsite, "give backup.directory to the site's user", "note  "},
    {"contacts", note_contacts, "save the contacts page as UTF-8 text", "note  "},
};

bool passes(const Check& check, Call& call) {
  const auto report = [&](const char* verdict, std::string text) {
    text.erase(std::min(text.find('\n'), text.size()));
    std::cout << verdict << check.name << ": " << text << std::endl;
  };
  try {
    report(check.verdict, check.run(call));
    return true;
  } catch (const std::exception& error) {
    const auto* fault = dynamic_cast<const Fault*>(&error);
    report("FAIL  ", error.what());
    std::cout << "      To mend it: " << (fault != nullptr ? fault->mend : check.mend) << '\n';
    return false;
  }
}

}  // namespace

void examine(Call& call) {
  if (!passes(kConfig, call)) throw std::runtime_error("the other checks need the config");
  int failed = 0;
  for (const Check& check : kChecks) failed += passes(check, call) ? 0 : 1;
  if (failed > 0) throw std::runtime_error("checks failed: " + std::to_string(failed));
}

}  // namespace breakroom::admin
