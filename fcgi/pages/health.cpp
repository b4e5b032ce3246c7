// What a balancer and Prometheus ask.
#include <unistd.h>

#include "fcgi/handlers.h"
#include "lib/snapshot/backlog.h"

namespace breakroom::web {
namespace {

std::optional<snapshot::Backlog> backlog_of(Visit& visit) {
  try {
    db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
    return snapshot::read_backlog(tx);
  } catch (const db::Unavailable&) {
    return std::nullopt;
  }
}

}  // namespace

Reply show_health(Visit& /*visit*/) {
  return {"ok\n", kText};
}

Reply show_readiness(Visit& visit) {
  const auto backlog = backlog_of(visit);
  std::string faults;
  if (!backlog || backlog->is_standby) faults += "the database takes no writes\n";
  if (snapshot::age_in_seconds(visit.config.paths.snapshot) > 10)
    faults += "the refresher has stopped\n";
  if (::access(media::Store(visit.config.paths.media).jobs().c_str(), W_OK) != 0)
    faults += "the media directory takes no files\n";
  return {faults.empty() ? "ready\n" : faults, kText, faults.empty() ? 200 : 503};
}

Reply show_metrics(Visit& visit) {
  std::string text = visit.worker.counters.report();
  const auto gauge = [&](const std::string& name, auto value) {
    text += "# TYPE breakroom_" + name + " gauge\nbreakroom_" + name + " " + std::to_string(value) +
            "\n";
  };
  gauge("snapshot_age_seconds", snapshot::age_in_seconds(visit.config.paths.snapshot));
  std::error_code unreadable;
  const auto space = std::filesystem::space(visit.config.paths.media, unreadable);
  gauge("media_free_bytes", unreadable ? 0 : space.available);
  const auto backlog = backlog_of(visit);
  gauge("database_up", backlog ? 1 : 0);
  if (backlog) {
    gauge("refresh_lag_seconds", backlog->refresh_lag_seconds);
    gauge("mail_queue", backlog->mails);
    gauge("mail_failing", backlog->failing_mails);
    gauge("video_queue", backlog->videos);
  }
  return {text, "text/plain; version=0.0.4"};
}

}  // namespace breakroom::web
