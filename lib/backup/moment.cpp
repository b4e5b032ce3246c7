#include "lib/backup/moment.h"

#include <algorithm>

#include "lib/media/rows.h"

namespace breakroom::backup {

// A file can be removed between the snapshot and its link. A later snapshot has no row for it, and
// has only the newest files left to link, so it is soon taken. A file that two looks in a row miss
// is lost, which must not stop the rest from being saved.
Moment::Moment(db::Connection& connection, const media::Store& store)
    : store_(store), links_(store) {
  constexpr int kMostLooks = 50;
  for (int looks = 0; looks < kMostLooks; ++looks) {
    const std::set<std::string> missed_before = std::exchange(lost_, {});
    look(connection);
    if (std::ranges::includes(missed_before, lost_)) return;
  }
  throw std::runtime_error("files keep vanishing from the media directory");
}

void Moment::look(db::Connection& connection) {
  tx_.emplace(connection, db::Tx::Mode::kSnapshot);
  tx_->script("SET LOCAL idle_in_transaction_session_timeout = 0");
  const db::Row facts = tx_->one("SELECT pg_export_snapshot(), count(*) FROM migrations");
  snapshot_ = facts.text(0);
  schema_ = facts.integer(1);
  names_.clear();
  for (const db::Row& row : tx_->exec(std::string("SELECT ") + media::kFileColumns +
                                      ", b.name FROM files f JOIN boards b ON b.id = f.board_id")) {
    const media::File file = media::to_file(row);
    const std::string board = row.text(media::kFileColumnCount);
    hold(file.thumb_name(), board);
    if (file.state == media::File::State::kReady) hold(file.file_name(), board);
    if (file.state == media::File::State::kConverting) hold(file.name, board);
  }
}

void Moment::hold(const std::string& name, const std::string& board) {
  // The first place twice, for a file that moves while we look.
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
