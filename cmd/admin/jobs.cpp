// What the timers run.
#include <atomic>
#include <thread>

#include "cmd/admin/handlers.h"
#include "lib/accounts/erasure.h"
#include "lib/boards/word_index.h"
#include "lib/log/log.h"
#include "lib/mail/outbox.h"
#include "lib/media/upkeep.h"
#include "lib/media/videos.h"
#include "lib/moderation/deleted.h"
#include "lib/moderation/log.h"
#include "lib/posting/authorship.h"
#include "lib/posting/polls.h"
#include "lib/site/rate_limit.h"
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
  on_each_beat(name, {}, goes_on, drain);
}

}  // namespace

void send_mail(Call& call) {
  call.db().connect();
  work_for_a_minute(call, "mail", lasting(59s), [&] { return mail::deliver_next(call.site()); });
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

void keep_house(Call& call) {
  const auto in_transaction = [&](const std::function<void(db::Tx&)>& work) {
    db::Tx tx(call.db());
    work(tx);
    tx.commit();
  };
  in_transaction([&](db::Tx& tx) { posting::expire_authorships(call.config(), tx); });
  in_transaction([&](db::Tx& tx) { accounts::expire_accounts(call.site(), tx); });
  in_transaction(expire_rate_limits);
  in_transaction(moderation::purge_expired);
  in_transaction(moderation::expire_log);
  posting::forget_old_counts(call.db());
  media::settle_files(call.db(), call.store());
  if (const int orphans = media::remove_orphans(call.db(), call.store()); orphans > 0) {
    log_event("orphans removed", std::to_string(orphans));
  }
  boards::renew_word_index(call.db());
}

}  // namespace breakroom::admin
