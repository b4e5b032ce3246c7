#include "cmd/admin/log_overwriter.h"

#include <pwd.h>
#include <unistd.h>

#include <csignal>

#include "migrations/old_log.h"

namespace breakroom::admin {

LogOverwriter::LogOverwriter(const Config& config) : config_(config), psql_(nullptr, ::pclose) {
  if (::geteuid() != 0 || ::getpwnam("postgres") == nullptr ||
      config.database.connection != Config().database.connection) {
    return;
  }
  // NOLINTNEXTLINE(cert-env33-c): the command is fixed.
  psql_.reset(
      ::popen("cd / && exec /usr/sbin/runuser -u postgres -- psql -XAtq -v ON_ERROR_STOP=1 -d "
              "postgres >/dev/null 2>&1",
              "we"));
}

// If this fails, doctor says that the log is still there.
void LogOverwriter::run_if_needed() {
  db::Connection connection(config_.database.connection, db::Connection::Use::kMigrating);
  if (!psql_ || !migrations::may_have_old_log(connection)) return;
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  const bool is_sent = std::fputs(migrations::kOverwriteLog, psql_.get()) >= 0;
  if (::pclose(psql_.release()) == 0 && is_sent) migrations::note_log_overwritten(connection);
}

}  // namespace breakroom::admin
