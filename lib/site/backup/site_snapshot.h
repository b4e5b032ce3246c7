// The database and the media as they were at one moment, held still while the site goes on.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "lib/forum/media/store.h"
#include "lib/store/db/db.h"

namespace breakroom::backup {

// It takes no lock, so a deleted picture leaves the site as fast as ever. A hard link in a folder
// that nginx cannot enter retains the bytes until this object goes.
class SiteSnapshot {
 public:
  SiteSnapshot(db::Connection& connection, const media::Store& store);

  const std::string& snapshot_id() const { return snapshot_; }  // pg_dump takes this.
  int schema() const { return schema_; }
  // Ends the snapshot, which holds vacuum back.
  void release_database() { tx_.reset(); }

  // Every file that the snapshot's rows name is in `folder`, but for those that the store has lost.
  const std::set<std::string>& names() const { return names_; }
  const files::Path& folder() const { return links_.path(); }
  std::size_t lost() const { return lost_.size(); }

 private:
  void take(db::Connection& connection);
  void hold(const std::string& name, const std::string& board);

  media::Store store_;
  media::JobFolder links_;
  std::optional<db::Tx> tx_;
  std::string snapshot_;
  int schema_ = 0;
  std::set<std::string> linked_;
  std::set<std::string> names_;
  std::set<std::string> lost_;
};

}  // namespace breakroom::backup
