// What a balancer and Prometheus ask.
#include <unistd.h>

#include "fcgi/handlers.h"
#include "lib/forum/media/rows.h"
#include "lib/people/mail/outbox.h"
#include "lib/store/faults.h"

namespace breakroom::web {
namespace {

// Returns false if the database cannot be reached.
template <class Read>
bool try_reading(const Call& call, Read read) {
  try {
    call.look_up(read);
    return true;
  } catch (const db::Unavailable&) {
    return false;
  }
}

}  // namespace

Reply show_health(Call& /*call*/) {
  return {"ok\n", kText};
}

Reply show_readiness(Call& call) {
  bool takes_writes = false;
  std::string faults;
  try_reading(call, [&](ReadTx& tx) {
    takes_writes = !db::is_standby(tx);
    for (const faults::Report& report : faults::read_all(tx))
      faults += "something is stuck in: " + report.queue + "\n";
  });
  if (!takes_writes) faults += "the database takes no writes\n";
  if (freshness::snapshot_age_seconds(call.config.paths.snapshot) > 10)
    faults += "the refresher has stopped\n";
  if (::access(media::Store(call.config.paths.media).jobs().c_str(), W_OK) != 0)
    faults += "the media directory takes no files\n";
  return {faults.empty() ? "ready\n" : faults, kText, faults.empty() ? 200 : 503};
}

Reply show_metrics(Call& call) {
  std::string text = call.worker.counters.report();
  const auto gauge = [&](const std::string& name, auto value) {
    text += "# TYPE breakroom_" + name + " gauge\nbreakroom_" + name + " " + std::to_string(value) +
            "\n";
  };
  gauge("snapshot_age_seconds", freshness::snapshot_age_seconds(call.config.paths.snapshot));
  std::error_code unreadable;
  const auto space = std::filesystem::space(call.config.paths.media, unreadable);
  gauge("media_free_bytes", unreadable ? 0 : space.available);
  const bool is_up = try_reading(call, [&](ReadTx& tx) {
    const mail::Backlog mails = mail::read_backlog(tx);
    gauge("refresh_lag_seconds", freshness::refresh_lag(tx).count());
    gauge("mail_queue", mails.waiting);
    gauge("mail_failing", mails.failing);
    gauge("video_queue", media::count_videos_to_convert(tx));
    gauge("failing_queues", faults::read_all(tx).size());
  });
  gauge("database_up", is_up ? 1 : 0);
  return {text, "text/plain; version=0.0.4"};
}

}  // namespace breakroom::web
