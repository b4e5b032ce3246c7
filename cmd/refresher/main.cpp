// For a minute: refreshes changed boards' views, rewrites the host's snapshot, and publishes the
// posts that are due. Each has its own thread and connection, so that none can delay another.
// After an upgrade, the last of them also works through the search index's backlog.
#include <atomic>
#include <thread>

#include "lib/actions/pending.h"
#include "lib/db/schema.h"
#include "lib/freshness/page_copies.h"
#include "lib/freshness/refresh.h"
#include "lib/freshness/snapshot.h"
#include "lib/log/log.h"
#include "lib/media/sync.h"
#include "lib/search/word_index.h"
#include "lib/ticks/ticks.h"

namespace breakroom {
namespace {

using namespace std::chrono_literals;

// nginx asks again at each whole second. The views are refreshed half a second before, and the
// snapshot that tells the workers of it follows a quarter second later.
constexpr Schedule kViews{1s, 500ms};
constexpr Schedule kSnapshot{500ms, 250ms};
constexpr Schedule kChores{1s, 400ms};
constexpr auto kReindexingPerTick = 500ms;
constexpr int kTicksBetweenLooks = 5;  // A restore can bring a backlog at any time.

search::Backlog reindex_for_a_tick(db::Connection& connection) {
  const auto pause = std::chrono::steady_clock::now() + kReindexingPerTick;
  auto backlog = search::Backlog::kRemains;
  while (backlog == search::Backlog::kRemains && std::chrono::steady_clock::now() < pause)
    backlog = search::reindex_some(connection);
  return backlog;
}

void run(const Config& config) {
  const auto connect = [&] {
    return db::Connection(config.database.connection, db::Connection::Use::kServing);
  };
  freshness::sweep_page_copies(config);
  db::Connection for_snapshot = connect();
  for_snapshot.connect();

  std::atomic<bool> is_done = false;
  const std::jthread snapshots([&] {
    freshness::SnapshotWriter writer(config);
    on_each_tick(
        "snapshot", kSnapshot, [&] { return !is_done; }, [&] { writer.update(for_snapshot); });
  });
  std::jthread chores([&] {
    db::Connection connection = connect();
    crypto::KeyFile key_file(config.paths.keys);
    const Clock clock;
    int ticks_to_skip = 0;
    on_each_tick("chores", kChores, lasting(59s), [&] {
      actions::publish_due_posts({config, key_file.keys(), connection, clock});
      media::sync_files(connection, media::Store(config.paths.media));
      if (ticks_to_skip-- > 0) return;
      const bool is_indexed = reindex_for_a_tick(connection) == search::Backlog::kDone;
      ticks_to_skip = is_indexed ? kTicksBetweenLooks : 0;
    });
  });
  db::Connection connection = connect();
  on_each_tick("views", kViews, lasting(59s),
               [&] { freshness::refresh_changed_boards(connection); });
  chores.join();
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
