// Runs for a minute: refreshes changed boards' views, rewrites the host's snapshot, publishes the
// posts that are due and withdraws those of deleted accounts. Each has its own thread and
// connection, so that none can delay another.

#include <atomic>
#include <thread>

#include "lib/app/account/withdrawals.h"
#include "lib/app/posting/pending.h"
#include "lib/base/log.h"
#include "lib/base/ticks.h"
#include "lib/forum/media/stash.h"
#include "lib/forum/media/sync.h"
#include "lib/site/debts.h"
#include "lib/site/freshness/page_copies.h"
#include "lib/site/freshness/refresh.h"
#include "lib/site/freshness/snapshot.h"
#include "lib/site/site_state.h"

namespace breakroom {
namespace {

using namespace std::chrono_literals;

// nginx asks again at each whole second. The views are refreshed half a second before, and the
// snapshot that tells the workers of it follows a quarter second later.
constexpr Schedule kViews{1s, 500ms};
constexpr Schedule kSnapshot{500ms, 250ms};
constexpr Schedule kChores{1s, 400ms};
constexpr Schedule kWithdrawals{1s, 100ms};

void run(const Config& config) {
  const auto connect = [&] {
    return db::Connection(config.database.connection, db::Connection::Use::kServing);
  };
  freshness::sweep_page_copies(config);
  db::Connection for_snapshot = connect();
  for_snapshot.connect();

  const crypto::Keys no_keys;  // Pages stay fresh while the key file is away.
  Debts debts(config.paths.snapshot);
  std::atomic<bool> is_done = false;
  const std::jthread snapshots([&] {
    freshness::SnapshotWriter writer;
    on_each_tick(
        "snapshot", kSnapshot, [&] { return !is_done; },
        [&] {
          // On a site that has gone quiet, no worker would wipe out the last member's debt.
          debts.sink(Clock().now());
          writer.update({config, no_keys, for_snapshot, Clock()});
        });
  });
  const auto in_time = lasting(59s);
  const auto start = [&](const char* name, Schedule schedule,
                         std::function<void(const Context&)> work) {
    return std::jthread([&, name, schedule, work = std::move(work)] {
      db::Connection connection = connect();
      // A row that is locked waits for the next tick, and the rest do not wait for it.
      connection.set_lock_timeout(500ms);
      crypto::KeyFile key_file(config.paths.keys);
      on_each_tick(name, schedule, in_time, [&] {
        work({config, key_file.keys(), connection, Clock()});
      });
    });
  };
  std::jthread chores = start("chores", kChores, [&](const Context& context) {
    actions::publish_due_posts(context);
    site_state::expire_notice(context);
    media::sync_files(context);
    media::expire_stashes(media::Store(config.paths.media));
  });
  std::jthread withdrawals = start("withdrawals", kWithdrawals, [&](const Context& context) {
    actions::withdraw_queued_posts(context, in_time);
  });
  db::Connection connection = connect();
  on_each_tick("views", kViews, in_time, [&] {
    freshness::refresh_changed_boards({config, no_keys, connection, Clock()});
  });
  chores.join();
  withdrawals.join();
  is_done = true;
}

}  // namespace
}  // namespace breakroom

int main(int argc, char** argv) {
  try {
    breakroom::run(breakroom::load_config(argc > 1 ? argv[1] : breakroom::kDefaultConfigPath));
  } catch (const std::exception& error) {
    breakroom::log_event("refresher stopped", error.what());
    return 1;
  }
}
