#include "lib/site/freshness/snapshot.h"

#include <fcntl.h>

#include <algorithm>
#include <chrono>

#include "lib/forum/media/store.h"
#include "lib/people/accounts/blacklist.h"
#include "lib/site/site_state.h"
#include "lib/store/faults.h"

namespace breakroom::freshness {

void SnapshotWriter::update(const Context& context) {
  // Taken first: a slow query must not confirm a later time than it saw.
  timespec asked{};
  ::clock_gettime(CLOCK_REALTIME, &asked);
  std::filesystem::create_directories(context.config.paths.snapshot);
  const bool is_whole = files::version(context.config.paths.snapshot / "blacklist") &&
                        files::version(context.config.paths.snapshot / "boards");

  ReadTx tx(context, db::kAutocommit);
  if (const auto version = site_state::blacklist_version(tx);
      version != blacklist_version_ || !is_whole) {
    const std::vector<std::int64_t> ids = accounts::read_blacklist(tx);
    files::replace_if_changed(
        context.config.paths.snapshot / "blacklist",
        {reinterpret_cast<const char*>(ids.data()), ids.size() * sizeof ids[0]});
    blacklist_version_ = version;
  }
  if (std::string json = directory_json(tx); json != boards_json_ || !is_whole) {
    files::replace_if_changed(context.config.paths.snapshot / "boards", json);
    public_boards_.clear();
    const Directory directory = Directory::parse(json).value();
    for (const Board& board : directory.boards) {
      if (board.audience.is_public) public_boards_.insert(board.name);
    }
    boards_json_ = std::move(json);
  }
  files::Descriptor(context.config.paths.snapshot / "confirmed", O_WRONLY | O_CREAT)
      .set_mtime(asked);
  tx.commit();
  faults::Run run(context.db, "links to public files");
  run.attempt([&] { media::Store(context.config.paths.media).link_public_boards(public_boards_); });
  run.finish();
}

bool SnapshotReader::catch_up() {
  using namespace std::chrono_literals;
  const auto confirmed = files::version(folder_ / "confirmed");
  if (!confirmed) return false;
  if (confirmed != confirmed_) {
    const auto boards = files::version(folder_ / "boards");
    const auto blacklist = files::version(folder_ / "blacklist");
    if (!boards || !blacklist) return false;
    if (boards != boards_version_) {
      auto parsed = Directory::parse(files::read(folder_ / "boards"));
      if (!parsed) return false;
      directory_ = std::make_shared<const Directory>(std::move(*parsed));
    }
    if (blacklist != blacklist_version_) {
      const std::string bytes = files::read(folder_ / "blacklist");
      blacklist_.resize(bytes.size() / sizeof blacklist_[0]);
      bytes.copy(reinterpret_cast<char*>(blacklist_.data()),
                 blacklist_.size() * sizeof blacklist_[0]);
    }
    confirmed_ = confirmed;
    boards_version_ = boards;
    blacklist_version_ = blacklist;
  }
  const auto age = std::chrono::system_clock::now().time_since_epoch() -
                   std::chrono::nanoseconds(confirmed->mtime_ns);
  return age >= 0s && age < 2s;
}

bool SnapshotReader::is_revoked(const accounts::Token& token) const {
  return std::binary_search(blacklist_.begin(), blacklist_.end(), token.id.value()) ||
         std::binary_search(blacklist_.begin(), blacklist_.end(), token.epoch.value());
}

bool may_lack_removal(const Config& config, BoardId board) {
  constexpr std::int64_t kLagNanoseconds = 1'500'000'000;
  const auto mark = files::version(boards::removal_mark(config, board));
  const auto confirmed =
      files::version(config.paths.snapshot / "confirmed").value_or(files::Version());
  return mark && mark->mtime_ns + kLagNanoseconds > confirmed.mtime_ns;
}

double snapshot_age_seconds(const files::Path& folder) {
  const std::chrono::nanoseconds confirmed(
      files::version(folder / "confirmed").value_or(files::Version()).mtime_ns);
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration<double>(now - confirmed).count();
}

}  // namespace breakroom::freshness
