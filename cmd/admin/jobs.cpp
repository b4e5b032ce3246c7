// What the timers run.
#include <atomic>
#include <thread>

#include "cmd/admin/handlers.h"
#include "lib/actions/housekeeping.h"
#include "lib/mail/outbox.h"
#include "lib/media/videos.h"
#include "lib/ticks/ticks.h"

namespace breakroom::admin {
namespace {

using namespace std::chrono_literals;

// `step` does one piece of work, and returns false if there was none.
void work_for_a_minute(const Call& call, const char* name, const std::function<bool()>& goes_on,
                       const std::function<bool()>& step) {
  const auto drain = [&] {
    while (step()) {
    }
  };
  if (call.has("--once")) return drain();
  on_each_tick(name, {}, goes_on, drain);
}

}  // namespace

void send_mail(Call& call) {
  call.db().connect();
  work_for_a_minute(call, "mail", lasting(59s), [&] { return mail::deliver_next(call.context()); });
}

// Two at a time, so that a short video does not wait for a long one. Neither stops while the other
// is at work, since the timer starts no new run until then.
void convert_videos(Call& call) {
  call.db().connect();
  const Config& config = call.config();
  std::atomic<int> at_work = 0;
  const auto convert = [&](db::Connection& connection) {
    const auto in_time = lasting(59s);
    work_for_a_minute(
        call, "videos", [&] { return in_time() || at_work > 0; },
        [&] {
          ++at_work;
          const std::shared_ptr<void> leave(nullptr, [&](void*) { --at_work; });
          return media::convert_next_video(config, connection);
        });
  };
  std::jthread second;
  if (!call.has("--once")) {
    second = std::jthread([&] {
      db::Connection connection(config.database.connection, db::Connection::Use::kBatch);
      convert(connection);
    });
  }
  convert(call.db());
}

void run_housekeeping(Call& call) {
  actions::run_housekeeping(call.context());
}

}  // namespace breakroom::admin
