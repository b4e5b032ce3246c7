#include <pwd.h>

#include "cmd/admin/setup/steps.h"
#include "lib/process/run.h"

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
  // A logged statement or row would put a post beside its account, with the time.
  as_superuser(R"(REVOKE ALL ON DATABASE breakroom FROM PUBLIC;
                  ALTER ROLE breakroom SET log_statement = none;
                  ALTER ROLE breakroom SET log_min_duration_statement = -1;
                  ALTER ROLE breakroom SET log_min_error_statement = panic;
                  ALTER ROLE breakroom SET log_parameter_max_length = 0;
                  ALTER ROLE breakroom SET log_error_verbosity = terse)");
}

}  // namespace breakroom::admin
