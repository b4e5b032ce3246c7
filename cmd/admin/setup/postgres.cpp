#include <pwd.h>

#include "cmd/admin/setup/steps.h"
#include "lib/base/process/run.h"

namespace breakroom::admin {
namespace {

std::string as_superuser(const std::string& sql) {
  return run_program(
      {"runuser", "-u", "postgres", "--", "psql", "-XAtq", "-d", "postgres", "-c", sql},
      {"LC_ALL=C.UTF-8"});
}

bool finds(const std::string& query) {
  return as_superuser("SELECT EXISTS (" + query + ")").ends_with("t\n");
}

}  // namespace

void make_database(const Plan& plan) {
  // Any other is the operator's own, perhaps on another host.
  if (plan.config.database.connection != Config().database.connection) return;
  if (::getpwnam("postgres") == nullptr) {
    throw std::runtime_error("PostgreSQL is not installed: install it, or give --database");
  }
  // The role signs in as the system's user of that name, so it has no password.
  if (!finds("SELECT FROM pg_roles WHERE rolname = 'breakroom'")) {
    as_superuser("CREATE ROLE breakroom LOGIN");
  }
  // Under the locale C, search would not fold the capitals of other alphabets.
  if (!finds("SELECT FROM pg_database WHERE datname = 'breakroom'")) {
    as_superuser(
        "CREATE DATABASE breakroom OWNER breakroom TEMPLATE template0 ENCODING 'UTF8' "
        "LOCALE 'C.UTF-8'");
  }
  std::string sql = "REVOKE ALL ON DATABASE breakroom FROM PUBLIC";
  for (const auto& [name, value] : kLogSettings)
    sql += std::string("; ALTER ROLE breakroom SET ") + name + " = " + value;
  as_superuser(sql);
}

}  // namespace breakroom::admin
