#include "lib/site/backup/site_snapshot.h"

#include <algorithm>

#include "lib/forum/media/rows.h"
#include "lib/store/db/schema.h"

namespace breakroom::backup {

// A file can be removed between the snapshot and its link. A later snapshot has no row for it, and
// has only the newest files left to link, so it is soon taken. A file that two tries in a row miss
// is lost, which must not stop the rest from being saved.
SiteSnapshot::SiteSnapshot(db::Connection& connection, const media::Store& store)
    : store_(store), links_(store) {
  constexpr int kMostTries = 50;
  for (int tries = 0; tries < kMostTries; ++tries) {
    const std::set<std::string> missed_before = std::exchange(lost_, {});
    take(connection);
    if (std::ranges::includes(missed_before, lost_)) return;
  }
  throw std::runtime_error("files keep vanishing from the media directory");
}

void SiteSnapshot::take(db::Connection& connection) {
  tx_.emplace(connection, db::Tx::Mode::kSnapshot);
  tx_->script("SET LOCAL idle_in_transaction_session_timeout = 0");
  snapshot_ = tx_->one("SELECT pg_export_snapshot() AS id").text("id");
  schema_ = db::applied_version(*tx_);
  names_.clear();
  for (const auto& [board, file] : media::all_files(*tx_)) {
    hold(file.thumb_name(), board);
    if (file.state == media::FileState::kReady) {
      for (const std::string& name : file.file_names()) hold(name, board);
    }
    if (file.state == media::FileState::kConverting) hold(file.name, board);
  }
}

void SiteSnapshot::hold(const std::string& name, const std::string& board) {
  // The first place is tried twice, for a file that moves while we look.
  for (const files::Path& place :
       {store_.served(board), store_.withheld(), store_.served(board), store_.sources()}) {
    if (linked_.contains(name)) break;
    std::error_code error;
    std::filesystem::create_hard_link(place / name, folder() / name, error);
    if (!error) {
      linked_.insert(name);
    } else if (error != std::errc::no_such_file_or_directory) {
      throw std::system_error(error, "cannot make a hard link in " + store_.root().string());
    }
  }
  (linked_.contains(name) ? names_ : lost_).insert(name);
}

}  // namespace breakroom::backup
